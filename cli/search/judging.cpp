#include "search/judging.hpp"

#include "bytes.hpp"

namespace manymatch::cli {
namespace {

// The parts of a packet overlap, so only some of their matches count.
bool judge_parts(Judge& judge, const RecordBatch& batch, size_t begin, size_t end,
                 std::span<const uint8_t> has_match, Scanner& scanner) {
  judge.start(batch.judged_bytes(begin, end));
  const auto [first, last] = batch.texts_of(begin, end);
  for (size_t text = first; text < last; ++text) {
    if (!has_match[text]) continue;
    const size_t record = batch.record_of(text);
    scanner.find(batch.texts()[text], [&](std::span<const Match> matches) {
      for (const Match& match : matches) {
        if (const auto judged = batch.as_judged(record, text, match)) judge.add(*judged);
      }
      return !judge.is_decided();
    });
  }
  return judge.holds();
}

}  // namespace

JudgedLines judge_lines(const Run& run, const SurroundedLines& lines, TextScanner scanner) {
  const LineRules& rules = run.scan.lines;
  Judge judge(run.condition.value());
  JudgedLines judged{.holds_without_match = judge.holds()};
  size_t judged_to = 0;
  scanner.find(lines.to_search(), [&](std::span<const Match> matches) {
    for (const Match& match : matches) {
      if (const size_t start = match.start - lines.lead(); start >= judged_to) {
        if (judged_to > 0) judged.holds.push_back(judge.holds());
        judged.first_matches.push_back(match);
        const size_t begin = line_start(lines.text, start, rules.terminator);
        judged_to = line_end(lines.text, start, rules.terminator);
        std::string_view line = lines.text.substr(begin, judged_to - 1 - begin);
        if (rules.ignore_carriage_return && line.ends_with('\r')) line.remove_suffix(1);
        if (rules.ignore_byte_order_mark && lines.offset + begin == 0)
          line = without_byte_order_mark(line);
        judge.start(line.size());
      }
      judge.add(match);
    }
    return judged_to < lines.text.size() || !judge.is_decided();
  });
  if (judged_to > 0) judged.holds.push_back(judge.holds());
  return judged;
}

std::vector<uint8_t> judge_records(const Run& run, const RecordBatch& batch, Scanner& scanner) {
  const Condition& condition = run.condition.value();
  const size_t records = batch.records().size();
  std::vector<uint8_t> holds;
  if (run.settings.format == Format::pcap) {
    const std::vector<uint8_t> has_match = scanner.contains_batch(batch.texts());
    Judge judge(condition);
    while (holds.size() < records) {
      const size_t end = batch.end_of_unit(holds.size());
      holds.resize(end, judge_parts(judge, batch, holds.size(), end, has_match, scanner));
    }
    return holds;
  }
  std::vector<int64_t> units{0};
  for (size_t begin = 0; begin < records; begin = batch.end_of_unit(begin)) {
    units.push_back(batch.texts_of(begin, batch.end_of_unit(begin)).second);
  }
  for (const uint8_t of_unit : condition.judge_batch(scanner, batch.texts(), units)) {
    holds.resize(batch.end_of_unit(holds.size()), of_unit);
  }
  return holds;
}

}  // namespace manymatch::cli
