#include "searchers/cost_model.hpp"
#include "searchers/filter/trie_walker.hpp"
#include "support/highway_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "searchers/filter/trie_walker_simd.cpp"
#include <hwy/foreach_target.h>

#include "searchers/filter/trie_round-inl.hpp"

#if HWY_ONCE
namespace manymatch {
namespace {

size_t step_one_by_one(const TrieEdge* edges, const Block& block, bool ignores_ascii_case,
                       TrieWalks& walks, Hit* hits) {
  size_t found = 0;
  uint32_t kept = 0;
  const auto keep = [&](uint32_t position, uint32_t depth, const TrieEdge& node) {
    walks.positions[kept] = position;
    walks.tables[kept] = node.table;
    walks.states[kept++] = TrieWalks::state_of(node, depth);
  };
  for (uint32_t i = 0; i < walks.size; ++i) {
    const uint32_t position = walks.positions[i];
    const uint32_t depth = walks.states[i] & TrieWalks::depth_mask;
    const auto width = static_cast<uint8_t>(walks.states[i] >> TrieWalks::width_at);
    const auto shift = static_cast<uint8_t>(walks.states[i] >> TrieWalks::shift_at);
    if (position - depth >= block.end || position + width > block.size) continue;

    const uint64_t word = load<uint64_t>(block.text + position) & first_bytes_mask(width);
    const uint64_t label = ignores_ascii_case ? ascii_lower_word(word) : word;
    const uint32_t home = TrieEdge{.shift = shift, .table = walks.tables[i]}.home_of(label);
    const TrieEdge& edge = edges[home];
    if (edge.label() == label) {
      if (edge.key != no_key) hits[found++] = {position - depth, edge.key};
      if (edge.next_width > 0) keep(position + width, depth + width, edge);
    } else if (edge.is_passed_over()) {
      keep(position, depth, {.next_width = width, .table = home + 1});
    }
  }
  walks.size = kept;
  return found;
}

constexpr auto trie_rounds = MANYMATCH_KERNELS(step_one_by_one, step_in_lanes);

}  // namespace

TrieWalker::TrieWalker(const HashedTrie& trie, KeyComparer& comparer)
    : edges_(trie.data()),
      comparer_(comparer),
      round_(kernel_for(comparer.block().target, trie_rounds)) {}

void TrieWalker::add(const Candidates& candidates) {
  const TrieEdge root = edges_[0];
  const size_t first = walks_.size;
  walks_.size += candidates.size;
  std::copy_n(candidates.positions.begin(), candidates.size, &walks_.positions[first]);
  // A fixed count becomes vector stores.
  for (size_t walk = first; walk < walks_.size; walk += TrieWalks::most_lanes) {
    std::fill_n(&walks_.tables[walk], TrieWalks::most_lanes, root.table);
    std::fill_n(&walks_.states[walk], TrieWalks::most_lanes, TrieWalks::state_of(root, 0));
  }
  walk_while(TrieWalks::enough);
}

void TrieWalker::walk_while(uint32_t fewest_walks) {
  while (walks_.size >= fewest_walks && !comparer_.budget().is_exhausted()) {
    comparer_.budget().spend(cost::trie_step * walks_.size);
    const size_t found = round_(edges_, comparer_.block(), comparer_.keys().ignores_ascii_case,
                                walks_, hits_.data());
    comparer_.sink().add({hits_.data(), found});
  }
}

}  // namespace manymatch
#endif
