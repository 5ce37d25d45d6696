#include "search/record_printer.hpp"

#include <utility>

#include "bytes.hpp"
#include "output/escape.hpp"
#include "pipeline/match_quota.hpp"
#include "records/sequences.hpp"

namespace manymatch::cli {

// Calls `take(text, bytes, match)` with the index of the match's text, and what it covers there.
void RecordPrinter::for_each_match(const Selected& record, const auto& take) const {
  const RecordBatch& batch = record.batch;
  MatchQuota quota(run_);
  const auto show = [&](const RecordMatch& match) {
    const auto& [text, start, end, pattern] = match;
    const auto placed = batch.placed(batch.record_of(text), {start, end, pattern});
    if (placed && quota.admits(*placed))
      take(text, batch.texts()[text].substr(start, end - start), *placed);
  };
  BestMatches<RecordMatch> best;
  const auto [first, last] = batch.texts_of(record.begin, record.end);
  for (size_t text = first; text < last; ++text) {
    if (!record.has_match[text]) continue;
    for (const Match& found : record.scanner.find_all(batch.texts()[text])) {
      const RecordMatch match{text, found.start, found.end, found.pattern};
      run_.settings.best ? best.add(match, batch.distance_of(match)) : show(match);
    }
  }
  for (const RecordMatch& match : best.matches) show(match);
}

void RecordPrinter::append(std::string& out, const Origin& file, const Selected& record) const {
  if (run_.settings.json) return append_json(out, file, record);
  if (!run_.settings.only_matching)
    return append_whole(out, file, record.batch.records()[record.begin].whole);
  for_each_match(record, [&](size_t /*text*/, std::string_view bytes, const Match& /*match*/) {
    run_.rows.name_prefix(out, file, ':');
    append_escaped(out, bytes);
    out += '\n';
  });
}

std::string RecordPrinter::header(const Origin& file, const Record& record) const {
  std::string out;
  if (!run_.settings.json && !run_.settings.only_matching) append_whole(out, file, record.whole);
  return out;
}

void RecordPrinter::append_whole(std::string& out, const Origin& file,
                                 std::string_view whole) const {
  // No reader of FASTA or FASTQ takes a name in front of a record.
  if (!format_.holds_sequences() || run_.settings.with_filename == true)
    run_.rows.name_prefix(out, file, ':');
  out += whole;
  if (!whole.ends_with('\n')) out += '\n';
}

void RecordPrinter::append_json(std::string& out, const Origin& file,
                                const Selected& record) const {
  const auto parts = record.batch.records().subspan(record.begin, record.end - record.begin);
  std::string contents;
  for (const Record& part : parts) {
    if (part.is_aside) continue;
    if (format_.holds_sequences()) {
      append_unwrapped(contents, part.body);
    } else {
      contents += format_.is_numbered ? without_trailing(part.body, "\r\n") : part.body;
    }
  }
  JsonObject object(out);
  object.text("file", file.name);
  format_.is_numbered ? object.number("record", parts[0].number)
                      : object.text("record", parts[0].name);
  object.text(format_.json_key, contents);
  object.member("matches") += '[';
  const char* separator = "";
  size_t named_text = SIZE_MAX;
  std::string field;
  for_each_match(record, [&](size_t text, std::string_view bytes, const Match& match) {
    JsonObject item(out += std::exchange(separator, ","));
    if (format_.is_numbered) {
      if (std::exchange(named_text, text) != text) field = record.batch.field_of(text);
      item.text("field", field);
    }
    run_.rows.describe_match(item, match, run_.rows.distance(match, bytes, match.start));
    item.close();
  });
  out += ']';
  object.end_line();
}

}  // namespace manymatch::cli
