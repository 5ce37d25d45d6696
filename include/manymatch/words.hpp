// The rule for whole words, for a caller that handles the empty pattern by itself.
#pragma once

#include <string_view>

#include "manymatch/export.h"
#include "manymatch/options.hpp"

namespace manymatch {

// Whether the text has a place with no word character on either side. An index has no empty
// patterns, but grep does, and this is where one matches as a whole word.
MANYMATCH_API bool has_place_outside_words(std::string_view text, const WordRules& rules = {});

}  // namespace manymatch
