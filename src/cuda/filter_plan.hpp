// Chooses the filter's groups and their shapes by a GPU's costs. It has no Teddy, a probe costs it
// the same in any Bloom filter that fits in shared memory and far more in a larger one, and it
// verifies 32 candidates at once.
#pragma once

#include <vector>

#include "searchers/filter/filter.hpp"

namespace manymatch::cuda {

// For the current device.
std::vector<GroupShape> plan_filter_for_gpu(BuildContext& context);

}  // namespace manymatch::cuda
