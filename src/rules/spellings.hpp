// A text may write one pattern in several ways: "café" is also "cafe" and a combining accent, or
// "caf\u00e9" in JSON. Each spelling becomes one more key of the same pattern, so the text is
// searched as it lies. A pattern whose spellings are all alike costs nothing more.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "manymatch/options.hpp"

namespace manymatch {

using Spellings = std::vector<std::string>;

// Adds what each of the functions makes of each spelling so far, unless it is there already.
void add_respelt(Spellings& spellings, const auto&... respell) {
  const auto add = [&](std::string spelling) {
    if (std::ranges::count(spellings, spelling) == 0) spellings.push_back(std::move(spelling));
  };
  for (size_t each = 0, count = spellings.size(); each < count; ++each) {
    (add(respell(spellings[each])), ...);
  }
}

// Replaces `spellings` with those that the rules give a pattern. The first is the pattern itself.
void list_spellings(std::string_view pattern, const Rules& rules, Spellings& spellings);

}  // namespace manymatch
