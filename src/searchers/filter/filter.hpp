// The filter engine. Keys are grouped by length, or by where an anchor lies in them. Each group
// scans a block in three stages:
//
//  1. A probe passes the positions where one of the group's windows may start. It is either a
//     blocked Bloom filter, tried at every stride-th position, or Teddy, in vector registers.
//     A sieve may spare the Bloom filter most positions. Or it is asked only at anchors, or at the
//     few positions that pass a Teddy which is trained on a sample of the text.
//  2. A bucket table gives the keys that have such a window.
//  3. Those keys are compared with the text.
//
// For short keys that are likely to match often, a hashed trie takes the place of stages 2 and 3.
//
// With a stride of s, each key enters s consecutive windows. Exactly one of them is probed in any
// occurrence, so nothing is missed and nothing is found twice.
#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "searchers/bucket_table.hpp"
#include "searchers/filter/bloom.hpp"
#include "searchers/filter/hashed_trie.hpp"
#include "searchers/filter/sieve.hpp"
#include "searchers/searcher.hpp"
#include "searchers/teddy/teddy.hpp"

namespace manymatch {

// A byte that all the windows of an anchored group have in one place (see anchors.hpp).
struct Anchor {
  static constexpr uint32_t most_frames = 6;
  static constexpr uint32_t most_leaders = 2;
  static constexpr uint32_t furthest_leader = 4;

  uint32_t byte = 0;
  // How many more of the byte lead up to it, each at most `furthest_leader` before the next. So of
  // an address's three dots, only the last is probed.
  uint32_t leaders = 0;
};

struct GroupShape {
  static constexpr uint32_t no_anchor = UINT32_MAX;

  uint32_t shortest;  // The group's keys have `shortest` to `longest` bytes.
  uint32_t longest;
  uint32_t width;   // Of a window; width + stride - 1 <= shortest.
  uint32_t stride;  // 1, 2, 4, 8 or 16.
  uint32_t bloom_index_bits = 0;
  // At each of Teddy's taps: 0, 1 or 2. With any, the stride is 1 and the Bloom filter serves
  // scalar code only.
  uint32_t shuffles_per_byte = 0;
  // 0 or 1. With a trie, the stride is 1 and a key's window is its start.
  uint32_t walks_trie = 0;
  // 0 or 1. With a trained Teddy, the Bloom filter tests what that passes.
  uint32_t is_trained = 0;
  // 0 or 1. Whether one read of the Bloom filter serves two windows (see bloom.hpp).
  uint32_t is_paired = 0;
  // Where the anchor lies in each window. An anchored group has a stride of 1, and only some of the
  // keys of its lengths.
  uint32_t anchor_offset = no_anchor;

  bool is_anchored() const { return anchor_offset != no_anchor; }

  // A shorter core is shared by too many windows, and at a longer stride an edge leaves a gap.
  bool may_be_paired() const { return stride <= bloom::edge_width && width >= stride + 3; }
  uint32_t hashed_width() const { return is_paired ? width - stride : width; }

  // With Teddy, or a longer stride through a cached filter, the probe costs no more than a sieve.
  bool may_be_sieved() const {
    const bool misses_cache = (sizeof(uint32_t) << bloom_index_bits) >= size_t{2} << 20;
    return shuffles_per_byte == 0 && !is_anchored() && (stride <= 4 || misses_cache);
  }

  TeddyShape teddy() const {
    const TeddyGrade finer = width == 1 ? TeddyGrade::low_and_high : TeddyGrade::low_and_mean;
    return {shuffles_per_byte == 1 ? TeddyGrade::low : finer, static_cast<uint8_t>(width)};
  }
};

struct FilterGroup {
  GroupShape shape{};
  WindowMask hashed_mask;  // Of the bytes that pick a word of the Bloom filter.
  NibbleSet alphabet;      // Of the windows, if the shape may be sieved.
  Table<uint32_t> bloom;
  Table<Teddy> teddy;   // One, if the shape uses it.
  BucketTable buckets;  // Empty if the shape walks the trie.
  HashedTrie trie;

  double fixed_cost(Target target) const;

  static auto fields(auto& self) {
    return std::tie(self.shape, self.hashed_mask, self.alphabet, self.bloom, self.teddy,
                    self.buckets, self.trie);
  }
};

// Sorts them by rising cost, which puts anchored groups first. A search starts with the last: the
// pass that brings the text in from memory should have the most work to do while it waits.
void order_groups(std::vector<FilterGroup>& groups, Target target);

struct Filter {
  static constexpr SearcherTraits traits{
      .name = "filter", .engine = Engine::filter, .reporting = Reporting::every_key};
  static constexpr int32_t no_byte = -1;

  std::vector<FilterGroup> groups;  // In the order of order_groups().
  // A byte that every key holds. Looking for it alone is several times as fast as any probe.
  int32_t shared_byte = no_byte;
  Anchor anchor{};

  bool has_anchors() const { return !groups.empty() && groups[0].shape.is_anchored(); }

  static std::optional<Offer> offer(BuildContext& context);
  void find(const BlockSearch& search) const;
  double fixed_cost(Target target, const ProbeChoice& choice) const;
  void check(const KeyTable& keys, unsigned threads) const;

  static auto fields(auto& self) { return std::tie(self.groups, self.shared_byte, self.anchor); }
};

}  // namespace manymatch
