// grep's empty pattern, which the library does not have.
#pragma once

#include <string_view>

#include "manymatch/options.hpp"

namespace manymatch::cli {

// Whether the line, without its terminator, has a place where the boundary allows an empty match.
bool holds_empty_match(std::string_view line, bool opens_input, const ScanOptions& options);

}  // namespace manymatch::cli
