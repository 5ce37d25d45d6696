// A layer is the finder of the patterns that share a transform. Its searcher finds their keys, and
// its verifier, if it has one, decides the rest. Most sets are one layer and nothing else.
#pragma once

#include <tuple>

#include "checks/verifier.hpp"
#include "finders/finder_traits.hpp"
#include "index/flood_guard.hpp"
#include "index/pruner.hpp"
#include "index/replanner.hpp"
#include "searchers/kinds.hpp"
#include "transforms/transform.hpp"

namespace manymatch {

struct Layer {
  Transform transform;
  KeyTable keys;
  // The set's index of each of the layer's patterns, in rising order. Empty if they are the same.
  Table<uint32_t> patterns;
  SearcherPointer searcher;
  FloodGuard guard;
  double expected_cost = 0;  // Of searching a byte, in the nanoseconds of cost_model.hpp.
  bool is_wide = false;      // Its patterns are in UTF-16LE.
  Verifier verifier{};
  Replanner replanner{};
  Pruner pruner{};

  bool has_verifier() const { return !std::holds_alternative<Unverified>(verifier); }
  // Whether the matches of its keys are the set's, as they are.
  bool is_direct() const { return patterns.empty() && !has_verifier(); }

  double scan_cost(Range range, unsigned threads) const {
    return expected_cost * static_cast<double>(range.size()) / threads;
  }

  FinderTraits traits() const;
  std::unique_ptr<Cursor> make_cursor() const;
  void complete_tally(const ScanSetup& setup, std::span<uint64_t> counts) const;

  static auto fields(auto& self) {
    return std::tie(self.transform, self.keys, self.patterns, self.searcher, self.guard,
                    self.expected_cost, self.is_wide, self.verifier);
  }
};

}  // namespace manymatch
