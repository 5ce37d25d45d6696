// The verifier of a layer that ignores case, but for some of its patterns.
#pragma once

#include <tuple>

#include "checks/verifier_traits.hpp"
#include "keys/packed_strings.hpp"

namespace manymatch {

struct ExactCase {
  PackedStrings spellings;  // Empty for a pattern that ignores case.

  static VerifierTraits traits() { return {}; }
  bool verify(Match& match, const Vicinity& text) const {
    const std::string_view wanted = spellings[match.pattern];
    const auto* const found = reinterpret_cast<const char*>(text.view.at(match.start));
    return wanted.empty() || wanted == std::string_view(found, match.end - match.start);
  }
  static auto fields(auto& self) { return std::tie(self.spellings); }
};

}  // namespace manymatch
