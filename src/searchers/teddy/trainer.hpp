// Chooses where in each key Teddy is to look, and the key's bucket, together, so that as little
// text as possible passes.
//
// A hundred words each find a rare stretch that suits some bucket. Thousands of addresses or dates
// line up on their dots and dashes instead, so that Teddy passes one position for each such token
// in the text, and nothing else.
#pragma once

#include <optional>
#include <vector>

#include "searchers/teddy/teddy.hpp"
#include "support/function_ref.hpp"

namespace manymatch {

struct TrainingKey {
  std::string_view bytes;
  bool ignores_ascii_case;
};

// A place in a key for the first tap. Taps past the key's end allow any byte.
struct WindowChoice {
  uint32_t offset;
  float rate;  // The share of the text's positions at which the key's own bytes are found.
};

using WindowChoices = std::vector<WindowChoice>;

struct TeddyTraining {
  size_t key_count;
  // Gives a key, and fills in the places that may be chosen.
  FunctionRef<TrainingKey(size_t key, WindowChoices& choices)> describe;
  TeddyShape shape;  // Of consecutive taps, up to two banks, and grade `low` or `low_and_high`.
  const ByteFrequencies& frequencies;
  Target target;
  float most_passing;  // The share of positions past which the result is of no use.
};

struct TrainedTeddy {
  Teddy teddy;
  std::vector<uint32_t> offsets;  // By key.
};

std::optional<TrainedTeddy> train_teddy(const TeddyTraining& training);

}  // namespace manymatch
