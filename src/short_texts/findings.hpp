// Where a search of a LiteralSet puts what it finds: the patterns that match, or every match.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "manymatch/match.hpp"
#include "support/function_ref.hpp"

namespace manymatch {

class Findings {
 public:
  using Sink = FunctionRef<void(std::span<const Match>)>;

  // `is_found` has a zero for each pattern. `patterns` has room for them all and one more, and so
  // has `ends` unless it is null: it gets the end of each pattern's first match.
  Findings(uint8_t* is_found, uint32_t* patterns, uint64_t* ends = nullptr)
      : is_found_(is_found), patterns_(patterns), ends_(ends) {}
  // For every match that ends after `reported_to`. They wait in `batch` until flush().
  Findings(std::span<Match> batch, const Sink& sink, uint64_t reported_to)
      : batch_(batch), sink_(&sink), reported_to_(reported_to) {}

  bool wants_every_match() const { return sink_ != nullptr; }
  bool wants_places() const { return sink_ != nullptr || ends_ != nullptr; }
  bool wants(uint32_t pattern) const { return sink_ != nullptr || is_found_[pattern] == 0; }
  // Of patterns, or of the matches that wait in the batch.
  size_t size() const { return size_; }

  void add(const Match& match) {
    if (sink_ == nullptr) {
      if (ends_ != nullptr) ends_[size_] = match.end;
      return add_pattern(match.pattern);
    }
    batch_[size_] = match;
    size_ += match.end > reported_to_;
    if (size_ == batch_.size()) flush();
  }
  // Only if it wants no places.
  void add_pattern(uint32_t pattern) {
    patterns_[size_] = pattern;
    size_ += is_found_[pattern] ^ 1;
    is_found_[pattern] = 1;
  }
  void flush() {
    if (size_ > 0) (*sink_)(batch_.first(std::exchange(size_, 0)));
  }

  // How many of a WindowTable's entries have been tested.
  size_t comparisons = 0;

 private:
  size_t size_ = 0;
  uint8_t* is_found_ = nullptr;
  uint32_t* patterns_ = nullptr;
  uint64_t* ends_ = nullptr;
  std::span<Match> batch_;
  const Sink* sink_ = nullptr;
  uint64_t reported_to_ = 0;
};

}  // namespace manymatch
