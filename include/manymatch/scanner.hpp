// For searching many texts with one index, or for taking a text's matches one by one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "manymatch/index.hpp"
#include "manymatch/stitcher.hpp"

namespace manymatch {

class Matches;

// An index, a scan's options and the memory to scan with, made once and used for many texts. Its
// calls are those of Index, which makes a scanner for each. That costs as much as scanning a short
// text does. On one thread, a scanner that has seen texts like the next allocates nothing to scan
// it, beyond the result that a call returns and the counts of a max_per_pattern. After some
// thousands of short texts it may also allocate once, to plan a search for texts like those.
//
// One thread at a time may use a scanner, and a sink may not use the one that called it. It may
// outlive its index, and is as good as new after any exception.
class MANYMATCH_API Scanner {
 public:
  // Throws Error if the options are not valid.
  explicit Scanner(Index index, ScanOptions options = {});
  Scanner(Scanner&&) noexcept;
  Scanner& operator=(Scanner&&) noexcept;
  ~Scanner();

  const Index& index() const noexcept;
  const ScanOptions& options() const noexcept;

  bool find(Text text, const MatchSink& sink);
  bool find_unordered(Text text, const WorkerSink& sink);
  // Gives what a Stitcher needs of one shard of a text: under a leftmost kind the best match at
  // each position, overlaps and all. It applies no max_per_pattern.
  bool find_shard(Text text, const MatchSink& sink);
  std::vector<Match> find_all(Text text);
  std::optional<Match> find_first(Text text);
  // A range that scans as it is read. The scanner and the text's bytes must outlive it.
  Matches matches(Text text) &;
  uint64_t count(Text text);
  bool contains(Text text);
  std::vector<uint64_t> tally(Text text);
  std::string replace(std::string_view text, const Replacer& replacer);

  bool find_batch(const Records& records, const RecordMatchSink& sink);
  std::vector<uint64_t> count_batch(const Records& records);
  std::vector<uint8_t> contains_batch(const Records& records);
  std::vector<uint64_t> tally_batch(const Records& records);
  Index::Replaced replace_batch(const Records& records, const Replacer& replacer);

  // The library's own side of a scanner. It is not part of the public interface.
  struct MANYMATCH_PRIVATE State;
  State& state() const noexcept { return *state_; }

 private:
  friend class Condition;
  friend class Index;
  // For one call, during which it borrows both.
  Scanner(const Index* index, const ScanOptions* options);

  std::unique_ptr<State> state_;
};

// The matches of find_all(), found a stretch of text at a time, in bounded memory. It is an input
// range: it can be read once. If keep_going stops a scan, the range ends there.
//
//   for (const manymatch::Match& match : scanner.matches(text)) ...
class MANYMATCH_API Matches {
 public:
  class Iterator {
   public:
    using value_type = Match;
    using difference_type = std::ptrdiff_t;

    const Match& operator*() const { return range_->batch_[range_->next_]; }
    const Match* operator->() const { return &**this; }
    Iterator& operator++() {
      ++range_->next_;
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t) const { return !range_->has_next(); }

   private:
    friend class Matches;
    Matches* range_ = nullptr;
  };

  Matches(Scanner& scanner, Text text);

  Iterator begin() {
    Iterator first;
    first.range_ = this;
    has_next();
    return first;
  }
  std::default_sentinel_t end() const { return {}; }

  // Takes the matches that come next, at least one unless there are no more. They are valid until
  // the range is read again.
  std::span<const Match> next_batch();

 private:
  bool has_next() { return next_ < batch_.size() || refill(); }
  bool refill();

  Scanner* scanner_;
  Text text_;
  uint64_t position_;  // The matches that start before it have been found.
  uint64_t end_;
  uint64_t stretch_;
  std::vector<Match> batch_;
  size_t next_ = 0;
  Stitcher quota_;
};

}  // namespace manymatch
