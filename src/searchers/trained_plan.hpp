// Plans from a sample of the text. Estimates only suggest searchers: each is then run on the
// sample, and the one that counts the least work there wins.
#pragma once

#include "searchers/searcher.hpp"

namespace manymatch {

struct TrainedPlan {
  SearcherPointer searcher;  // Null if none is clearly better than the plain one.
  double plain_cost = 0;     // For a byte of the sample.
};

// The context's options have the sample.
TrainedPlan plan_from_sample(BuildContext& context, const Searcher& plain);

// About how long that takes, in the nanoseconds of cost_model.hpp.
double planning_cost(size_t keys, uint64_t key_bytes);

}  // namespace manymatch
