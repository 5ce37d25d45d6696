// The first byte chooses the format and its fields, and the second the chunk size; the rest is the
// file. The records and their texts must not depend on the chunk size.
#include <array>
#include <cstdlib>

#include "failure.hpp"
#include "records/format.hpp"
#include "records/pairs.hpp"

namespace manymatch::readers {
namespace {

std::vector<std::string> read_texts(const FormatOptions& options, bool is_paired,
                                    std::string_view bytes, size_t chunk_size) {
  Notices notices;
  MemorySource source(bytes);
  MemorySource mates(bytes.substr(bytes.size() / 2));
  RecordFormat format = open_format(options.format, options, source, chunk_size, {}, {}, notices);
  if (is_paired) {
    format.reader = make_pair_reader(
        std::move(format.reader),
        open_format(options.format, options, mates, chunk_size, {}, {}, notices).reader);
  }
  std::vector<std::string> seen;
  try {
    for (Chunk chunk; !chunk.is_last;) {
      format.reader->next(chunk);
      for (const Record& record : chunk.records) {
        FieldTexts fields;
        fields.keeps_places = true;
        fields.missing.resize(options.fields.size());
        seen.emplace_back(record.fault.empty() ? format.fields->extract(record, fields)
                                               : record.fault);
        seen.push_back(std::to_string(record.number) + ':' + std::to_string(record.line));
        seen.insert(seen.end(), {std::string(record.whole), fields.texts.bytes});
        for (size_t text = 0; text < fields.texts.size(); ++text)
          seen.push_back(format.fields->name(record, fields, text));
      }
    }
  } catch (const Failure& failure) {
    seen.emplace_back(failure.what());
  }
  return seen;
}

}  // namespace
}  // namespace manymatch::readers

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace manymatch::readers;
  if (size < 2) return 0;
  const std::array<std::vector<std::string>, 4> fields{{{}, {"a"}, {"2"}, {"name", "a.b", "1"}}};
  FormatOptions options;
  options.format =
      std::array{Format::fasta, Format::fastq, Format::jsonl, Format::csv}[data[0] % 4];
  options.fields = fields[data[0] / 4 % 4];
  const bool is_paired = options.holds_sequences() && data[0] >= 128;
  const std::string_view bytes(reinterpret_cast<const char*>(data + 2), size - 2);
  if (read_texts(options, is_paired, bytes, data[1] % 16 + 1) !=
      read_texts(options, is_paired, bytes, size))
    std::abort();
  return 0;
}
