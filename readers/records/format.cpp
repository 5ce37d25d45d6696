#include "records/format.hpp"

#include "packets/capture.hpp"
#include "records/json_lines.hpp"
#include "records/lines.hpp"
#include "records/sequences.hpp"
#include "records/table_layout.hpp"

namespace manymatch::readers {
namespace {

class WholeBody final : public Fields {
 public:
  std::string_view extract(const Record& record, FieldTexts& into) const override {
    into.texts.bytes += record.body;
    into.end_text();
    return {};
  }
};

RecordFormat open_table(const FormatOptions& options, ByteSource& source, size_t chunk_size,
                        Notices& notices) {
  TableOptions wanted{options.fields, options.cell_separator};
  wanted.has_quotes = options.format == Format::csv;
  if (!wanted.has_quotes && !wanted.separator) wanted.separator = '\t';
  wanted.has_header = options.has_header;
  wanted.gives_headers = true;
  wanted.report_joined_rows = [&] {
    notices.add(
        "[row has|rows have] a quoted cell with line ends and tabs in it; if quotes are text, use "
        "--format tsv");
  };
  auto reader = std::make_unique<TableReader>(source, chunk_size, std::move(wanted));
  const TableReader* const table = reader.get();
  return {std::move(reader), make_table_fields(), "table", "row", true, table};
}

}  // namespace

Failure RecordFormat::failure_of(const Record& record) const {
  return Failure(std::string(name) + " record " + std::to_string(record.number) + ": " +
                     std::string(record.fault),
                 record.line);
}

Format detect_format(Input& input, const FormatOptions& options, const Rules& rules,
                     bool is_paired) {
  if (options.is_format_named) return options.format;
  // These options are for reads, so whatever is not FASTA has to be FASTQ.
  const bool needs_reads = is_paired || !options.fields.empty();
  if (!needs_reads && !rules.are_for_bases()) return Format::text;
  const SequenceFormat detected = detect_sequences(input.head(
      [](std::string_view head) { return detect_sequences(head) == SequenceFormat::undecided; }));
  if (detected == SequenceFormat::fasta) return Format::fasta;
  return needs_reads || detected == SequenceFormat::fastq ? Format::fastq : Format::text;
}

const char* fault_in_fields(const FormatOptions& options, bool has_sequences) {
  for (const std::string& field : options.fields) {
    if (has_sequences) {
      if (field != "name" && field != "sequence") {
        return "--field of FASTA or FASTQ is name or sequence";
      }
    } else if (options.holds_tables()) {
      if (field.empty()) return "--field takes a column's name, or its number from 1";
      if (!options.has_header && !column_number(field)) {
        return "with --no-header, --field takes a column's number from 1";
      }
    } else if (options.format != Format::jsonl) {
      return "--field needs --format jsonl, csv, tsv, fasta or fastq";
    }
  }
  return nullptr;
}

RecordFormat open_format(Format format, const FormatOptions& options, ByteSource& source,
                         size_t chunk_size, const IndexInfo& index, const ScanOptions& scan,
                         Notices& notices) {
  const auto sequence_fields = [&](SequenceFormat of) {
    return make_sequence_fields(of, options.fields, scan.boundary == Boundary::line);
  };
  switch (format) {
    case Format::text:
      return {make_line_record_reader(source, chunk_size, scan.lines),
              std::make_unique<WholeBody>(), "text", "line"};
    case Format::fasta:
      return {make_fasta_reader(source, chunk_size), sequence_fields(SequenceFormat::fasta),
              "FASTA", "sequence"};
    case Format::fastq:
      return {make_fastq_reader(source, chunk_size), sequence_fields(SequenceFormat::fastq),
              "FASTQ", "sequence"};
    case Format::jsonl:
      return {make_json_lines_reader(source, chunk_size), make_json_fields(options.fields), "JSON",
              "line", true};
    case Format::csv:
    case Format::tsv:
      return open_table(options, source, chunk_size, notices);
    default:
      const auto give_notice = [&](std::string_view cause, uint64_t count) {
        notices.add(cause, count);
      };
      return {make_capture_reader(source, chunk_size, index, {options.reassemble, give_notice}),
              std::make_unique<WholeBody>(), "capture", "payload"};
  }
}

}  // namespace manymatch::readers
