#include "index/pruner.hpp"

#include <numeric>

#include "index/layer.hpp"

namespace manymatch {
namespace {

bool is_shadowed(const KeyTable& keys, uint32_t key) { return keys.earliest[key] != key; }

// The share of keys that are not shadowed, from a sample.
double share_left(const KeyTable& keys) {
  constexpr size_t samples = 64;
  size_t left = 0;
  for (size_t sample = 0; sample < samples; ++sample) {
    left += !is_shadowed(keys, (2 * sample + 1) * keys.size() / (2 * samples));
  }
  return static_cast<double>(left) / samples;
}

// Of the keys that are left, each is the earliest in its chain, and has no duplicate.
KeyTable unshadowed_keys(const KeyTable& all) {
  size_t count = 0;
  for (uint32_t number = 0; number < all.size(); ++number) count += !is_shadowed(all, number);
  const Buffer<Key> keys(count);
  const Buffer<uint32_t> earliest(count);
  std::iota(earliest.begin(), earliest.end(), 0);
  KeyTable table{.keys = keys,
                 .spellings = all.spellings,
                 .next_duplicate = {},
                 .earliest = earliest,
                 .shortest = UINT32_MAX};
  table.ignores_ascii_case = all.ignores_ascii_case;
  std::vector<uint32_t> new_numbers(all.size());
  for (uint32_t number = 0, kept = 0; number < all.size(); ++number) {
    if (is_shadowed(all, number)) continue;
    Key& key = keys[new_numbers[number] = kept++] = all[number];
    key.chain_size = 1;
    if (key.shorter != no_key) {
      key.shorter = new_numbers[all.earliest[key.shorter]];
      key.chain_size += keys[key.shorter].chain_size;
      table.is_flat = false;
    }
    table.shortest = std::min(table.shortest, key.length);
    table.longest = std::max(table.longest, key.length);
    table.total_bytes += key.length;
  }
  return table;
}

std::unique_ptr<Layer> layer_of(KeyTable keys, const Layer& whole, const CompileOptions& options,
                                Target target) {
  BuildContext context(keys, options, target);
  ChosenSearcher chosen = choose_searcher(context);
  return std::make_unique<Layer>(Layer{whole.transform, std::move(keys), whole.patterns,
                                       std::move(chosen.searcher),
                                       FloodGuard(chosen.work_per_byte, options.dfa_memory_budget),
                                       chosen.expected_cost, whole.is_wide});
}

}  // namespace

Pruner::Pruner() = default;
Pruner::Pruner(Pruner&& other) noexcept = default;
Pruner& Pruner::operator=(Pruner&& other) noexcept = default;
Pruner::~Pruner() = default;

void Pruner::before_scan(const Layer& layer, Range range, const CompileOptions& options,
                         Target target) const {
  // With more of the keys left, it gains too little for its memory.
  constexpr double most_left = 0.8;
  constexpr double sifting_a_key = 10;  // Nanoseconds.
  const KeyTable& keys = layer.keys;
  if (keys.is_flat || pruned_.is_claimed()) return;
  const double share = share_left(keys);
  const double making_cost =
      planning_cost(share * keys.size(), share * keys.total_bytes) + sifting_a_key * keys.size();
  if (share <= most_left && !pruned_.is_due(layer.scan_cost(range, options.threads), making_cost))
    return;
  pruned_.make_once([&] {
    return share <= most_left ? layer_of(unshadowed_keys(keys), layer, options, target) : nullptr;
  });
}

}  // namespace manymatch
