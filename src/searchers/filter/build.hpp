// Builds the groups that a plan from the text may give the filter.
#pragma once

#include "searchers/filter/filter.hpp"

namespace manymatch {

// Of the keys that allow the widest window at the longest stride.
FilterGroup build_group_of_long_keys(BuildContext& context);

// A group of the keys of these lengths, behind a Teddy that is trained on the context's sample.
// Nothing if it would plainly cost more than `most_cost` for a byte.
std::optional<FilterGroup> build_trained_group(BuildContext& context, uint32_t shortest,
                                               uint32_t longest, double most_cost);

}  // namespace manymatch
