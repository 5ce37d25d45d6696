// Sets that the filter probes at anchors.
#pragma once

#include "index/compiled_set.hpp"
#include "searchers/filter/filter.hpp"
#include "searchers/searcher_of.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {

// Its first plan, or one from a sample.
inline bool is_anchored(const Index& index) {
  const auto& layer = std::get<Layer>(index.compiled().finders.front());
  const TrainedPlan* const plan = layer.replanner.plan();
  const Filter* const filter =
      tables_of<Filter>(plan != nullptr ? *plan->searcher : *layer.searcher);
  return filter != nullptr && filter->has_anchors();
}

inline Patterns addresses(Generator& random) {
  Patterns patterns(3000, "10");
  for (std::string& pattern : patterns) {
    for (int field = 0; field < 3; ++field) pattern += '.' + std::to_string(random.number(0, 255));
  }
  return patterns;
}

}  // namespace manymatch::test
