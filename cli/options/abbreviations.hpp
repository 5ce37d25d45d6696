// grep's abbreviations of long options, which our own options must not make ambiguous.
#pragma once

#include <string_view>

#include "options/request.hpp"

namespace manymatch::cli {

// The option that has this very name, or else the one that grep reads `prefix` as. If there is
// none, getopt's rule holds: a prefix must fit just one option of the whole table.
const Option* meaning_in_grep(std::string_view prefix);

}  // namespace manymatch::cli
