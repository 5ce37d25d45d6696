// Which rules go together. The table behind find_conflict() is the only one.
#pragma once

#include "manymatch/options.hpp"

namespace manymatch {

// Throws Error, naming the rules, unless they make sense together.
void require_compatible(const Rules& rules);

}  // namespace manymatch
