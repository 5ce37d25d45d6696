#include "searchers/filter/filter.hpp"

#include "searchers/cost_model.hpp"
#include "searchers/filter/key_survey.hpp"
#include "searchers/filter/probe.hpp"
#include "searchers/filter/trie_walker.hpp"

namespace manymatch {
namespace {

// Sieves the block from its start for as long as that pays, and returns where it stopped.
uint32_t sieve_batches(const FilterGroup& group, KeyComparer& comparer, uint32_t to,
                       Candidates& candidates, const auto& look_up) {
  // Enough to judge a text by. Where the sieve fails, that loses a block about 2%.
  constexpr uint32_t trial_bytes = 512;
  constexpr double sieve_loads = 10;  // Its two loads and their shifts, as so many taps.
  const Block& block = comparer.block();
  const SievedProbe probe = choose_sieved_probe(block.target);
  if (probe == nullptr || to - block.begin < 4 * trial_bytes) return block.begin;
  // Each start that it drops saves a walk too, so this always pays.
  const bool seeks_starts = group.shape.walks_trie && block.never_after != nullptr;
  const Sieve sieve{group.alphabet, seeks_starts ? NibbleSet(*block.never_after) : NibbleSet(),
                    block.begin};
  const double saving_per_byte = 1.0 / group.shape.stride - cost::sieved_byte_in_probes;
  uint32_t from = block.begin;
  double saved = 0;  // In probes.
  while (from < to && (seeks_starts || saved >= 0) && !comparer.budget().is_exhausted()) {
    const uint32_t end = from == block.begin ? from + trial_bytes : to;
    const Sieved sieved = probe(group, sieve, seeks_starts, block.text, from, end, candidates);
    saved +=
        saving_per_byte * (sieved.reached - from) - cost::sieved_window_in_probes * sieved.windows;
    from = sieved.reached;
    look_up(candidates);
  }
  comparer.budget().credit(saved * group.shape.stride * group.fixed_cost(block.target) -
                           sieve_loads * cost::unaligned_tap * (from - block.begin));
  return from;
}

void for_each_batch(const FilterGroup& group, KeyComparer& comparer, const auto& look_up) {
  const Block& block = comparer.block();
  const Probe probe = choose_probe(group, block.target);
  const bool has_teddy = !group.teddy.empty() && block.target != Target::scalar;
  const Teddy::Probe teddy = has_teddy ? group.teddy[0].probe_for(block.target) : nullptr;
  const uint32_t to = group.buckets.windows_end(block);
  Candidates candidates;
  uint32_t from = block.begin;
  if (group.shape.may_be_sieved()) from = sieve_batches(group, comparer, to, candidates, look_up);
  while (from < to && !comparer.budget().is_exhausted()) {
    from = has_teddy ? teddy(group.teddy[0], block.text, from, to, candidates)
                     : probe(group, block.text, from, to, candidates);
    if (has_teddy && group.shape.is_trained) {
      comparer.budget().spend(candidates.size * cost::listed_bloom_probe(group.bloom.size_bytes()));
      keep_in_bloom(group, block.text, block.target, candidates);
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

// A probe only suggests positions, so its tables may hold anything if they have the right size.
void check_probe(const FilterGroup& group) {
  const GroupShape& shape = group.shape;
  require_of_index(shape.width >= 1 && shape.width <= max_window_width &&
                   std::ranges::count(strides, shape.stride) == 1 && shape.bloom_index_bits >= 1 &&
                   shape.bloom_index_bits <= 30 &&
                   group.bloom.size() == size_t{1} << shape.bloom_index_bits);
  for (const Teddy& teddy : group.teddy) teddy.check();
}

}  // namespace

void Filter::find(const BlockSearch& search) const {
  const Block& block = search.block;
  KeyComparer comparer(search);
  if (shared_byte != no_byte && std::memchr(block.text, shared_byte, block.size) == nullptr) return;
  // Long keys first: their Bloom probe has work to do while the text comes in from memory.
  for (size_t left = groups.size(); left > 0; --left) {
    const FilterGroup& group = groups[left - 1];
    (group.shape.walks_trie ? find_in_trie : find_in_buckets)(group, comparer);
  }
}

double FilterGroup::fixed_cost(Target target) const {
  if (!teddy.empty())
    return teddy[0].shape.cost(target, teddy[0].is_ascii) +
           cost::unaligned_tap * teddy[0].shape.taps;
  return (cost::bloom_probe(target) + cost::table_read(bloom.size_bytes())) / shape.stride;
}

double Filter::fixed_cost(Target target, const ProbeChoice& /*choice*/) const {
  double sum = 0;
  for (const FilterGroup& group : groups) sum += group.fixed_cost(target);
  return sum;
}

void Filter::check(const KeyTable& keys, unsigned threads) const {
  // Each takes a pass over the text, and there is at most one for each length up to this.
  require_of_index(groups.size() <= long_key);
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
