// A verifier decides whether a pattern matches where its key was found. It is a struct of tables,
// by the layer's pattern index, that has:
//
//   VerifierTraits traits() const;
//   bool verify(Match& match, const Vicinity& text) const;  // The key's match, which it may move.
//   static auto fields(auto& self);                         // What is saved.
#pragma once

#include <tuple>
#include <variant>

#include "checks/exact_case.hpp"
#include "checks/signature_table.hpp"
#include "indicators/indicator_verifier.hpp"

namespace manymatch {

// For a layer whose keys are its whole patterns.
struct Unverified {
  static VerifierTraits traits() { return {}; }
  static bool verify(Match& /*match*/, const Vicinity& /*text*/) { return true; }
  static auto fields(auto& /*self*/) { return std::tie(); }
};

using Verifier = std::variant<Unverified, IndicatorVerifier, SignatureTable, ExactCase>;

inline VerifierTraits traits_of(const Verifier& verifier) {
  return std::visit([](const auto& each) { return each.traits(); }, verifier);
}

}  // namespace manymatch
