// Where some patterns keep their case and others ignore it, one pass over the text can serve both:
// all are sought ignoring case, and the former are then compared as they are written.
#pragma once

#include <vector>

#include "rules/layer_dealer.hpp"

namespace manymatch {

// Merges each layer that keeps case into its like that does not, unless verifying could cost a byte
// of text more than a small constant.
void merge_mixed_case(std::vector<LayerDraft>& drafts);

}  // namespace manymatch
