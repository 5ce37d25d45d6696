// What a verifier is given, and what it says of itself (see verifier.hpp).
#pragma once

#include <cstdint>

#include "manymatch/match.hpp"
#include "searchers/block.hpp"
#include "text/view.hpp"

namespace manymatch {

struct VerifierTraits {
  // Whether a key is only an anchor, so that the pattern's match may start and end elsewhere.
  bool moves_matches = false;
  uint32_t furthest_anchor = 0;  // How far after its match's start a key can lie.
  uint32_t longest_match = 0;    // If a match can go on past its key.
};

// The text around a key.
struct Vicinity {
  const View& view;
  // The edges of the key's record, or of the view where those are further off.
  const uint8_t* begin;
  const uint8_t* end;
  WorkBudget& work;  // For any comparison whose length has no small bound.
};

}  // namespace manymatch
