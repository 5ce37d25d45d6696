// What the reports that see matches keep of one chunk's, until its turn comes.
#pragma once

#include <string>
#include <vector>

#include "search/run.hpp"

namespace manymatch::cli {

class MatchNotes {
 public:
  uint64_t count = 0;

  // For the reports that depend on earlier chunks: how many lines they had, or which matches.
  struct Deferred {
    uint64_t lines_before;  // In the chunk.
    Match match;
    unsigned distance = 0;
  };
  std::vector<Deferred> deferred;

  void add(const Run& run, const Origin& file, const MatchPlace& place, const Match& match) {
    ++count;
    if (!run.tally.empty()) tallied_.push_back({match.pattern, 1});
    if (run.settings.report == Report::matches) run.rows.match(rows_, file, place, match);
  }

  // Notes how often each pattern occurs in a text of this size. The library's `tally()` does not
  // expand nested matches, but goes over all the patterns. So a large set first tries `find(sink)`.
  void tally(size_t patterns, size_t text_bytes, const auto& find, const auto& tally) {
    const auto note_while_few = [&](auto matches) {
      for (const auto& match : matches) tallied_.push_back({match.pattern, 1});
      return tallied_.size() <= patterns && !is_full();
    };
    if (patterns <= text_bytes / text_bytes_per_counter || !find(note_while_few)) {
      tallied_.clear();
      const std::vector<uint64_t> counts = tally();
      for (uint32_t pattern = 0; pattern < counts.size(); ++pattern) {
        if (counts[pattern] > 0) tallied_.push_back({pattern, counts[pattern]});
      }
    }
    for (const Tallied& tallied : tallied_) count += tallied.count;
  }

  size_t bytes() const {
    return rows_.size() + tallied_.size() * sizeof(Tallied) + deferred.size() * sizeof(Deferred);
  }
  // Patterns that nest can have any number of matches in one chunk. Past this the chunk waits for
  // its turn, and its matches are then reported as they come.
  bool is_full() const { return bytes() > size_t{16} << 20; }

  // All but the deferred. Returns the count.
  uint64_t report(Run& run) const {
    run.output.write(rows_);
    for (const Tallied& tallied : tallied_) run.tally[tallied.pattern] += tallied.count;
    return count;
  }

 private:
  // Going over one pattern takes about as long as scanning this much.
  static constexpr size_t text_bytes_per_counter = 64;

  struct Tallied {
    uint32_t pattern;
    uint64_t count;
  };

  std::string rows_;
  std::vector<Tallied> tallied_;
};

}  // namespace manymatch::cli
