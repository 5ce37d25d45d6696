// The verifier of indicators. A key must not be part of something longer of its type. Its match
// also takes in two things that no key has: a first octet's zeros, and a URL's own scheme.
#pragma once

#include <string_view>
#include <tuple>

#include "checks/verifier_traits.hpp"
#include "keys/packed_strings.hpp"

namespace manymatch {

// What a key's two ends are ends of.
struct KeyEdges {
  enum class Left : uint8_t { anything, word, domain, mailbox, ipv4 };
  enum class Right : uint8_t { anything, word, domain, number };

  Left left = Left::anything;
  Right right = Right::anything;
  uint16_t scheme = 0;  // Its place among the verifier's schemes from 1, or 0 for none.
};

struct IndicatorVerifier {
  static constexpr size_t longest_scheme = 16;  // That of "chrome-extension".
  // All that a match may have before its key, apart from a scheme's name.
  static constexpr std::string_view added_bytes = "0:/\\%3A2F";

  Table<KeyEdges> edges;
  PackedStrings schemes{};
  bool has_ipv4 = false;

  VerifierTraits traits() const;
  bool verify(Match& match, const Vicinity& text) const;
  static auto fields(auto& self) { return std::tie(self.edges, self.schemes, self.has_ipv4); }
};

}  // namespace manymatch
