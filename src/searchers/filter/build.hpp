// Builds single groups of the filter, for plans that are made from the text or for a GPU.
#pragma once

#include "searchers/filter/filter.hpp"

namespace manymatch {

// The context's model must have counted the windows of the shape's width.
FilterGroup build_group(BuildContext& context, const GroupShape& shape);

// Of the keys that allow the widest window at the longest stride.
FilterGroup build_group_of_long_keys(BuildContext& context);

// A group of the keys of these lengths, behind a Teddy that is trained on the context's sample.
// Nothing if it would plainly cost more than `most_cost` for a byte.
std::optional<FilterGroup> build_trained_group(BuildContext& context, uint32_t shortest,
                                               uint32_t longest, double most_cost);

}  // namespace manymatch
