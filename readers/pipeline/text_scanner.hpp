// A Scanner's calls, for a chunk of plain text. Placements count from the start of each line, so
// where the index has any, the chunk holds whole lines and they are scanned as records.
#pragma once

#include <vector>

#include "manymatch/scanner.hpp"

namespace manymatch::readers {

class TextScanner {
 public:
  // `skips_mark` says whether the first line starts after a byte-order mark, if it has one.
  TextScanner(Scanner& scanner, bool goes_by_line, bool skips_mark)
      : scanner_(scanner), goes_by_line_(goes_by_line), skips_mark_(skips_mark) {}

  // Each text is in one buffer, and offsets count from that buffer's start.
  bool find(Text text, const MatchSink& sink) const;
  bool find_shard(Text text, const MatchSink& sink) const;
  std::vector<Match> find_all(Text text) const;
  uint64_t count(Text text) const;
  bool contains(Text text) const;
  std::vector<uint64_t> tally(Text text) const;

 private:
  bool find_by_line(Text text, const MatchSink& sink) const;

  Scanner& scanner_;
  bool goes_by_line_;
  bool skips_mark_;
};

}  // namespace manymatch::readers
