#include "searchers/filter/filter.hpp"

#include <utility>

#include "searchers/cost_model.hpp"
#include "searchers/filter/key_survey.hpp"
#include "searchers/filter/probe.hpp"
#include "searchers/filter/trie_walker.hpp"

namespace manymatch {
namespace {

// Sieves the block from its start for as long as that pays, and returns where it stopped.
uint32_t sieve_batches(const FilterGroup& group, const GroupProbes& probes, KeyComparer& comparer,
                       uint32_t to, Candidates& candidates, const auto& look_up) {
  // Enough to judge a text by. Where the sieve fails, that loses a block about 2%.
  constexpr uint32_t trial_bytes = 512;
  const Block& block = comparer.block();
  if (to - block.begin < 4 * trial_bytes) return block.begin;
  // Each start that it drops saves a walk too, so this always pays.
  const bool seeks_starts = group.shape.walks_trie && block.never_after != nullptr;
  const Sieve sieve{group.alphabet, seeks_starts ? NibbleSet(*block.never_after) : NibbleSet(),
                    block.begin};
  const double saving_per_byte = group.fixed_cost(block.target) - cost::sieved_byte(block.target);
  const double window_cost = cost::listed_bloom_probe(block.target, group.bloom.size_bytes());
  uint32_t from = block.begin;
  double saved = 0;
  while (from < to && (seeks_starts || saved >= 0) && !comparer.budget().is_exhausted()) {
    const uint32_t end = from == block.begin ? from + trial_bytes : to;
    const uint32_t reached =
        probes.sieve(group, sieve, seeks_starts, block.text, from, end, candidates);
    saved += saving_per_byte * (reached - from) - window_cost * candidates.size;
    from = reached;
    probes.listed(group, block.text, candidates, candidates);
    look_up(candidates);
  }
  comparer.budget().credit(saved - cost::waiting_for_text * (from - block.begin));
  return from;
}

void for_each_batch(const FilterGroup& group, KeyComparer& comparer, const auto& look_up) {
  const Block& block = comparer.block();
  const GroupShape& shape = group.shape;
  const GroupProbes probes = choose_probes(shape, block.target);
  const bool has_vectors = block.target != Target::scalar;
  const Teddy::Probe teddy =
      has_vectors && !group.teddy.empty() ? group.teddy[0].probe_for(block.target) : nullptr;
  const uint32_t to = group.buckets.windows_end(block);
  Candidates candidates;
  uint32_t from = block.begin;
  if (has_vectors && shape.may_be_sieved())
    from = sieve_batches(group, probes, comparer, to, candidates, look_up);
  while (from < to && !comparer.budget().is_exhausted()) {
    from = teddy != nullptr ? teddy(group.teddy[0], block.text, from, to, candidates)
                            : probes.bloom(group, block.text, from, to, candidates);
    if (teddy != nullptr && shape.is_trained) {
      comparer.budget().spend(candidates.size *
                              cost::listed_bloom_probe(block.target, group.bloom.size_bytes()));
      probes.listed(group, block.text, candidates, candidates);
    }
    look_up(candidates);
  }
}

void find_in_trie(const FilterGroup& group, KeyComparer& comparer) {
  TrieWalker walker(group.trie, comparer);
  for_each_batch(group, comparer, [&](const Candidates& batch) { walker.add(batch); });
  walker.finish();
}

void find_in_buckets(const FilterGroup& group, KeyComparer& comparer) {
  for_each_batch(group, comparer,
                 [&](const Candidates& batch) { group.buckets.look_up(batch, comparer); });
}

// Their anchors are listed once for all the groups.
void find_at_anchors(const Anchor& anchor, std::span<const FilterGroup> groups,
                     KeyComparer& comparer) {
  const Block& block = comparer.block();
  uint32_t to = 0;
  for (const FilterGroup& group : groups) {
    to = std::max(
        to, std::min(group.buckets.windows_end(block) + group.shape.anchor_offset, block.size));
  }
  const AnchorProbe list_anchors = choose_probes(groups[0].shape, block.target).anchors;
  Candidates anchors;
  Candidates windows;
  for (uint32_t from = block.begin; from < to && !comparer.budget().is_exhausted();) {
    from = list_anchors(anchor, block.text, from, to, anchors);
    for (const FilterGroup& group : groups) {
      const uint32_t offset = group.shape.anchor_offset;
      comparer.budget().spend(anchors.size *
                              cost::listed_bloom_probe(block.target, group.bloom.size_bytes()));
      choose_probes(group.shape, block.target).listed(group, block.text - offset, anchors, windows);
      const uint32_t passed = std::exchange(windows.size, 0);
      for (const uint32_t position : std::span(windows.positions).first(passed)) {
        if (position >= offset) windows.positions[windows.size++] = position - offset;
      }
      group.buckets.look_up(windows, comparer);
    }
  }
}

// A probe only suggests positions, so its tables may hold anything if they have the right size.
void check_probe(const FilterGroup& group) {
  const GroupShape& shape = group.shape;
  require_of_index(shape.width >= 1 && shape.width <= max_window_width &&
                   std::ranges::count(strides, shape.stride) == 1 && shape.bloom_index_bits >= 1 &&
                   shape.bloom_index_bits <= 30 &&
                   group.bloom.size() == size_t{1} << shape.bloom_index_bits);
  require_of_index(shape.width + shape.stride - 1 <= shape.shortest);
  require_of_index(!shape.is_paired || shape.may_be_paired());
  require_of_index(!shape.is_anchored() ||
                   (shape.anchor_offset < shape.width && !shape.walks_trie));
  for (const Teddy& teddy : group.teddy) teddy.check();
}

}  // namespace

void Filter::find(const BlockSearch& search) const {
  const Block& block = search.block;
  KeyComparer comparer(search);
  if (shared_byte != no_byte && std::memchr(block.text, shared_byte, block.size) == nullptr) {
    search.budget.credit(fixed_cost(block.target, search.choice) * (block.end - block.begin));
    return;
  }
  for (size_t left = groups.size(); left > 0; --left) {
    const FilterGroup& group = groups[left - 1];
    if (group.shape.is_anchored() && block.target != Target::scalar) {
      return find_at_anchors(anchor, std::span(groups).first(left), comparer);
    }
    (group.shape.walks_trie ? find_in_trie : find_in_buckets)(group, comparer);
  }
}

double FilterGroup::fixed_cost(Target target) const {
  if (shape.is_anchored() && target != Target::scalar) return 0;
  if (!teddy.empty())
    return teddy[0].shape.cost(target, teddy[0].is_ascii) +
           cost::unaligned_tap * teddy[0].shape.taps;
  return cost::bloom_window(target, bloom.size_bytes(), shape.is_paired) / shape.stride;
}

void order_groups(std::vector<FilterGroup>& groups, Target target) {
  std::ranges::stable_sort(groups, {},
                           [&](const FilterGroup& group) { return group.fixed_cost(target); });
}

double Filter::fixed_cost(Target target, const ProbeChoice& /*choice*/) const {
  double sum = has_anchors() ? cost::anchored_byte(target) : 0;
  for (const FilterGroup& group : groups) sum += group.fixed_cost(target);
  return sum;
}

void Filter::check(const KeyTable& keys, unsigned threads) const {
  // Each takes a pass over the text, and there is at most one for each length and each frame.
  require_of_index(groups.size() <= long_key + Anchor::most_frames);
  require_of_index(
      std::ranges::is_partitioned(groups, &GroupShape::is_anchored, &FilterGroup::shape));
  for (const FilterGroup& group : groups) {
    check_probe(group);
    if (group.shape.walks_trie) {
      require_of_index(group.buckets.last_window_offset == 0);
      check_hashed_trie(group.trie, keys);
    } else {
      require_of_index(group.trie.empty());
      group.buckets.check(keys, threads);
    }
  }
}

}  // namespace manymatch
