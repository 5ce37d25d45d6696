// Puts a block's hits in order in linear time, and keeps the longest key at each position. Its
// memory follows the block's size, however many hits there are.
#pragma once

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "searchers/block.hpp"
#include "support/growing_array.hpp"

namespace manymatch {

class HitMap final : public HitSink {
 public:
  // Empties the map, and makes room for hits that start before `positions`. Hits that come
  // `in_order`, one to a position, are only collected. If it throws, the map is still sound.
  void start(uint32_t positions, bool in_order) {
    if (is_marked_) drain();
    ordered_.at_least(positions);
    if (!in_order && positions > longest_.size()) cover(positions);
    positions_ = positions;
    in_order_ = in_order;
    listed_ = 0;
  }

  void add(std::span<const Hit> hits) override;

  // Empties the map. The result is valid until it is next changed.
  std::span<const Hit> drain() {
    if (std::exchange(is_marked_, false)) return list_marked();
    if (!in_order_ && listed_ > 1) return sort_listed();
    return {ordered_.data(), std::exchange(listed_, 0)};
  }

  size_t bytes() const { return ordered_.capacity() * (sizeof(Hit) + sizeof(uint32_t)); }

 private:
  void cover(uint32_t positions);
  void mark(std::span<const Hit> hits);
  std::span<const Hit> sort_listed();
  std::span<const Hit> list_marked();

  uint32_t positions_ = 0;
  bool in_order_ = false;
  // Some hundreds of hits are listed as they come. Once there are more, all are marked in the
  // arrays below.
  bool is_marked_ = false;
  size_t listed_ = 0;
  GrowingArray<Hit> ordered_;

  std::vector<uint32_t> longest_;    // By position; 0 where there is no hit.
  std::vector<uint64_t> occupied_;   // A bit for each position.
  std::vector<uint8_t> word_flags_;  // Bytes, since setting a bit would wait for the last write.
};

}  // namespace manymatch
