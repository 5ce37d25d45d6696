// Chooses the filter's groups and their shapes by a GPU's costs. It has no Teddy, each probe costs
// it much the same as long as the Bloom filter fits in shared memory, and it verifies 32 candidates
// at once. So it gains more than a core does from long strides and from small filters.
#pragma once

#include <vector>

#include "searchers/filter/filter.hpp"

namespace manymatch::cuda {

// For the current device.
std::vector<GroupShape> plan_filter_for_gpu(BuildContext& context);

}  // namespace manymatch::cuda
