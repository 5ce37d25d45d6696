// Sets that the filter gives to a hashed trie. No public call tells, so this asks the planner.
#pragma once

#include <algorithm>
#include <numeric>

#include "searchers/filter/plan.hpp"
#include "support/comparison.hpp"
#include "transforms/case_folding.hpp"

namespace manymatch::test {

inline KeyTable keys_of(const Patterns& patterns, CaseFolding folding) {
  const std::string joined = std::accumulate(patterns.begin(), patterns.end(), std::string());
  const Buffer<char> bytes(joined.size());
  const Buffer<uint64_t> ends(patterns.size());
  std::ranges::copy(joined, bytes.begin());
  std::transform_inclusive_scan(patterns.begin(), patterns.end(), ends.begin(), std::plus(),
                                std::mem_fn(&std::string::size));
  return build_key_table(fold_patterns({bytes, ends}, folding), folding != CaseFolding::none, 1);
}

inline bool gets_a_trie(const Patterns& patterns, CaseFolding folding) {
  const KeyTable keys = keys_of(patterns, folding);
  TextModel model(keys, {});
  // Without vectors there is never a trie, and the tests that call this then check buckets.
  const FilterPlan plan = plan_filter(keys, model, std::max(best_target(), Target::neon));
  return std::ranges::any_of(plan.groups, &GroupShape::walks_trie);
}

// Keys of every length from `shortest` on, the shorter ones common in any text of the alphabet.
// A few are too long for a trie.
inline Patterns dense_patterns(Generator& random, const Alphabet& alphabet, size_t shortest) {
  Patterns patterns = random.patterns(alphabet, {2500, shortest, shortest + 7});
  for (int added = 0; added < 300; ++added) {
    patterns.push_back(random.pick(patterns) + random.string(alphabet, random.number(1, 24)));
  }
  return patterns;
}

// Zero bytes are also the label of an unused edge, and the padding of a narrow one.
inline std::array<Alphabet, 3> trie_alphabets() {
  return {alphabet_of({"\0\1\x80\xFF", 4}), alphabet_of("aAzZ@[`{\xC1"), alphabet_of("etaoin s")};
}

}  // namespace manymatch::test
