#include "pipeline/text_scanner.hpp"

#include "bytes.hpp"

namespace manymatch::readers {

bool TextScanner::find_by_line(Text text, const MatchSink& sink) const {
  constexpr size_t most_lines_at_once = 16 << 10;
  const std::string_view whole = text.buffers().front();
  std::string_view rest = whole.substr(0, text.starts_before()).substr(text.starts_from());
  if (skips_mark_) rest = without_byte_order_mark(rest);
  std::vector<std::string_view> lines;
  std::vector<Match> moved;
  const RecordMatchSink forward = [&](std::span<const RecordMatch> matches) {
    moved.clear();
    for (const auto& [line, start, end, pattern] : matches) {
      const uint64_t offset = lines[line].data() - whole.data();
      moved.push_back({offset + start, offset + end, pattern});
    }
    return sink(moved);
  };
  for (; !rest.empty(); lines.clear()) {
    while (!rest.empty() && lines.size() < most_lines_at_once) {
      lines.push_back(take_line(rest, scanner_.options().lines.terminator));
    }
    if (!scanner_.find_batch(Records(lines), forward)) return false;
  }
  return true;
}

bool TextScanner::find(Text text, const MatchSink& sink) const {
  return goes_by_line_ ? find_by_line(text, sink) : scanner_.find(text, sink);
}

// No match crosses a line's end, so the kind can choose within each line.
bool TextScanner::find_shard(Text text, const MatchSink& sink) const {
  return goes_by_line_ ? find_by_line(text, sink) : scanner_.find_shard(text, sink);
}

std::vector<Match> TextScanner::find_all(Text text) const {
  if (!goes_by_line_) return scanner_.find_all(text);
  std::vector<Match> all;
  find_by_line(text, [&](std::span<const Match> matches) {
    all.insert(all.end(), matches.begin(), matches.end());
    return true;
  });
  return all;
}

uint64_t TextScanner::count(Text text) const {
  if (!goes_by_line_) return scanner_.count(text);
  uint64_t count = 0;
  find_by_line(text, [&](std::span<const Match> matches) {
    count += matches.size();
    return true;
  });
  return count;
}

bool TextScanner::contains(Text text) const {
  if (!goes_by_line_) return scanner_.contains(text);
  return !find_by_line(text, [](std::span<const Match> matches) { return matches.empty(); });
}

std::vector<uint64_t> TextScanner::tally(Text text) const {
  if (!goes_by_line_) return scanner_.tally(text);
  std::vector<uint64_t> counts(scanner_.index().size());
  find_by_line(text, [&](std::span<const Match> matches) {
    for (const Match& match : matches) ++counts[match.pattern];
    return true;
  });
  return counts;
}

}  // namespace manymatch::readers
