// Builds the filter from a plan, and single groups for plans that are made from the text or for a
// GPU.
#pragma once

#include "searchers/filter/anchors.hpp"

namespace manymatch {

Filter build_filter(BuildContext& context, const FilterPlan& plan);
Filter build_filter(BuildContext& context, const AnchoredPlan& anchored);

// The context's model must have counted the windows of the shape's width.
FilterGroup build_group(BuildContext& context, const GroupShape& shape);

// A group of the keys of these lengths, with the widest window that the stride allows.
FilterGroup build_strided_group(BuildContext& context, uint32_t shortest, uint32_t longest,
                                uint32_t stride);

// A group of the keys of these lengths, behind a Teddy that is trained on the context's sample.
// Nothing if it would plainly cost more than `most_cost` for a byte.
std::optional<FilterGroup> build_trained_group(BuildContext& context, uint32_t shortest,
                                               uint32_t longest, double most_cost);

}  // namespace manymatch
