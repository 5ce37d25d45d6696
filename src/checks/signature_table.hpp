// Patterns that no searcher can find whole. Each has a key for its anchor, a run of bytes that any
// match holds, and is compared in full wherever that is found.
#pragma once

#include <tuple>

#include "checks/verifier_traits.hpp"
#include "keys/packed_strings.hpp"
#include "manymatch/options.hpp"

namespace manymatch {

struct SignatureTable {
  // All three are by the layer's pattern index.
  PackedStrings bytes;
  // Without masks, the bytes are UTF-16, and are compared by their folded characters.
  PackedStrings masks;
  Table<uint32_t> anchor_offsets;
  uint32_t furthest_anchor = 0;
  uint32_t longest = 0;
  CaseFolding case_folding = CaseFolding::none;

  // The text must be as long as the signature.
  bool matches(uint32_t signature, const uint8_t* text) const;

  VerifierTraits traits() const { return {true, furthest_anchor, longest}; }
  bool verify(Match& match, const Vicinity& text) const;

  static auto fields(auto& self) {
    return std::tie(self.bytes, self.masks, self.anchor_offsets, self.furthest_anchor, self.longest,
                    self.case_folding);
  }
};

// The run of whole bytes that is likely to be rarest. There must be one.
std::string_view choose_anchor(std::string_view bytes, std::string_view mask);

}  // namespace manymatch
