#include "search/record_printer.hpp"

#include <map>

#include "bytes.hpp"
#include "output/escape.hpp"
#include "pipeline/match_quota.hpp"
#include "records/sequences.hpp"

namespace manymatch::cli {

// Calls `take(text, bytes, match)` with the index of the match's text, and what it covers there.
void RecordPrinter::for_each_match(const Selected& record, const auto& take) const {
  const auto [first, last] = record.batch.texts_of(record.begin, record.end);
  MatchQuota quota(run_);
  for (size_t index = first; index < last; ++index) {
    if (!record.has_match[index]) continue;
    const std::string_view text = record.batch.texts()[index];
    for (const Match& match : record.scanner.find_all(text)) {
      const auto placed = record.batch.placed(record.batch.record_of(index), match);
      if (placed && quota.admits(*placed)) {
        take(index, text.substr(match.start, match.end - match.start), *placed);
      }
    }
  }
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
  std::vector<Match> matches;
  std::map<size_t, std::string> names;  // By text.
  std::vector<std::string_view> fields;
  for_each_match(record, [&](size_t text, std::string_view /*bytes*/, const Match& match) {
    matches.push_back(match);
    if (!format_.is_numbered) return;
    if (!names.contains(text)) names[text] = record.batch.field_of(text);
    fields.emplace_back(names[text]);
  });

  JsonObject object(out);
  object.text("file", file.name);
  format_.is_numbered ? object.number("record", parts[0].number)
                      : object.text("record", parts[0].name);
  object.text(format_.json_key, contents);
  run_.rows.describe_matches(object, matches, fields);
  object.end_line();
}

}  // namespace manymatch::cli
