// The matching rules that follow from what the user is doing, though no option names them.
#pragma once

#include "manymatch/index.hpp"
#include "notices.hpp"
#include "options/settings.hpp"

namespace manymatch::cli {

// The options to compile the lists with.
CompileOptions with_implied_rules(const Settings& settings);

// A loaded index keeps its rules, and a notice says if replacing would have added any. But bases
// ignore case, so one that does not is compiled again for them.
Index fitted_to_search(Index index, const Settings& settings, Notices& notices);

}  // namespace manymatch::cli
