// The matches that cursors append to, and that a scan hands on a batch at a time.
#pragma once

#include <span>

#include "manymatch/match.hpp"
#include "support/function_ref.hpp"
#include "support/growing_array.hpp"

namespace manymatch {

// A batch is still in the first-level cache when the sink reads it.
inline constexpr size_t matches_per_batch = 512;

// Takes ordered batches, which may be empty and which it may overwrite. Returns false to stop.
using Deliver = FunctionRef<bool(std::span<Match>)>;

class MatchBuffer {
 public:
  size_t size() const { return size_; }
  std::span<Match> matches() const { return {storage_.data(), size_}; }
  void truncate(size_t size) { size_ = size; }
  void clear() { size_ = 0; }
  void reserve(size_t size) { storage_.at_least(size, size_); }

  // The new matches are the caller's to fill.
  Match* extend(size_t count) {
    Match* const added = storage_.at_least(size_ + count, size_) + size_;
    size_ += count;
    return added;
  }

  size_t bytes() const { return storage_.capacity() * sizeof(Match); }

 private:
  GrowingArray<Match> storage_;
  size_t size_ = 0;
};

}  // namespace manymatch
