// The verifier of indicators: a key must not be part of something longer of its type.
#pragma once

#include <tuple>

#include "checks/verifier_traits.hpp"
#include "indicators/indicator.hpp"

namespace manymatch {

struct IndicatorVerifier {
  Table<IndicatorType> types;

  static VerifierTraits traits() { return {}; }
  bool verify(Match& match, const Vicinity& text) const {
    return is_whole_indicator(types[match.pattern], text.begin, text.view.at(match.start),
                              text.view.at(match.end), text.end);
  }
  static auto fields(auto& self) { return std::tie(self.types); }
};

}  // namespace manymatch
