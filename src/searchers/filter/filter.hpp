// The filter engine. Keys are grouped by length, and each group scans a block in three stages:
//
//  1. A probe passes the positions where one of the group's windows may start. It is either a
//     blocked Bloom filter, tried at every stride-th position, or Teddy, in vector registers.
//     A sieve may spare the Bloom filter most positions, or a Teddy that is trained on a sample of
//     the text may pick the few at which it is asked.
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
#include "searchers/filter/hashed_trie.hpp"
#include "searchers/filter/sieve.hpp"
#include "searchers/searcher.hpp"
#include "searchers/teddy/teddy.hpp"

namespace manymatch {

struct GroupShape {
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

  // With Teddy or a longer stride, the probe costs little more than a sieve.
  bool may_be_sieved() const { return shuffles_per_byte == 0 && stride <= 4; }

  TeddyShape teddy() const {
    const TeddyGrade finer = width == 1 ? TeddyGrade::low_and_high : TeddyGrade::low_and_mean;
    return {shuffles_per_byte == 1 ? TeddyGrade::low : finer, static_cast<uint8_t>(width)};
  }
};

struct FilterGroup {
  GroupShape shape{};
  WindowMask window_mask;
  NibbleSet alphabet;  // Of the windows, if the shape may be sieved.
  Table<uint32_t> bloom;
  Table<Teddy> teddy;   // One, if the shape uses it.
  BucketTable buckets;  // Empty if the shape walks the trie.
  HashedTrie trie;

  double fixed_cost(Target target) const;

  static auto fields(auto& self) {
    return std::tie(self.shape, self.window_mask, self.alphabet, self.bloom, self.teddy,
                    self.buckets, self.trie);
  }
};

struct Filter {
  static constexpr SearcherTraits traits{
      .name = "filter", .engine = Engine::filter, .reporting = Reporting::every_key};
  static constexpr int32_t no_byte = -1;

  std::vector<FilterGroup> groups;
  // A byte that every key holds. Looking for it alone is several times as fast as any probe.
  int32_t shared_byte = no_byte;

  static std::optional<Offer> offer(BuildContext& context);
  void find(const BlockSearch& search) const;
  double fixed_cost(Target target, const ProbeChoice& choice) const;
  void check(const KeyTable& keys, unsigned threads) const;

  static auto fields(auto& self) { return std::tie(self.groups, self.shared_byte); }
};

}  // namespace manymatch
