// The rules `mismatches` and `iupac`, a letter at a time.
#pragma once

#include <string_view>

#include "manymatch/options.hpp"

namespace manymatch::test {

// In how many places the pattern differs from the start of the text.
unsigned naive_distance(std::string_view pattern, std::string_view text, CaseFolding folding,
                        const Rules& rules);

}  // namespace manymatch::test
