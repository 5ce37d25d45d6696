// How a pattern looks inside a JSON string, or a quoted cell of CSV.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace manymatch {

// One for each common way of writing those, so some may be alike. None if nothing is ever escaped.
std::vector<std::string> escaped_forms(std::string_view text);

}  // namespace manymatch
