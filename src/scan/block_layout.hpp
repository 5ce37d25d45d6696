// Cuts a range into the blocks that searchers scan and threads share out. A block owns the matches
// that start in it, so each is reported once however blocks overlap in what they read.
#pragma once

#include <algorithm>

#include "searchers/block.hpp"
#include "support/bytes.hpp"
#include "support/table.hpp"
#include "text/source.hpp"

namespace manymatch {

struct BlockSizes {
  // `reach` is how far past its end a block is read. A `requested` size of 0 is chosen from that.
  BlockSizes(uint64_t reach, bool needs_margins, size_t requested)
      : usual(requested == 0 ? default_size(reach) : std::min(requested, largest_size)),
        // Twice the reach also covers what a stream carries over.
        edge(2 * reach + View::margin + cache_line),
        // A shorter text is copied in less time than two more blocks take to set up. Without any
        // copying, the edges only keep a trained plan from two whole blocks.
        least_for_edges(requested != 0  ? UINT64_MAX
                        : needs_margins ? 16 * edge
                                        : 2 * usual + 2 * edge) {}

  // Offsets within a block have 32 bits, and a transform may lengthen its text.
  static constexpr size_t largest_size = size_t{256} << 20;

  // 64 KiB stays in a core's second-level cache, hits and all, while each group of a filter passes
  // over it. Long patterns need more, since each of a DFA's lanes reads one to get started.
  static uint64_t default_size(uint64_t reach) {
    return std::max(std::clamp<uint64_t>(64 * reach, 64 << 10, 4 << 20), 4 * reach);
  }

  uint64_t usual;
  uint64_t edge;  // Blocks at a buffer's ends lack a margin and are copied, so they are kept short.
  uint64_t least_for_edges;
};

class BlockLayout {
 public:
  BlockLayout(Range range, BlockSizes sizes)
      : range_(range),
        block_size_(sizes.usual),
        edge_(range.size() > sizes.least_for_edges ? sizes.edge : 0) {
    const uint64_t inner = range.size() - 2 * edge_;
    count_ = (inner <= block_size_ ? inner > 0 : ceil_div(inner, block_size_)) + 2 * (edge_ > 0);
  }

  Range range() const { return range_; }
  size_t count() const { return count_; }
  uint64_t block_size() const { return block_size_; }
  Range operator[](size_t block) const { return {start_of(block), start_of(block + 1)}; }

 private:
  uint64_t start_of(size_t block) const {
    if (block == 0 || block == count_) return block == 0 ? range_.begin : range_.end;
    return std::min(range_.begin + edge_ + (block - (edge_ > 0)) * block_size_, range_.end - edge_);
  }

  Range range_;
  uint64_t block_size_;
  uint64_t edge_;
  size_t count_ = 0;
};

}  // namespace manymatch
