// The normalising steps, each by one call of utf8proc's on a whole string.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "manymatch/match.hpp"
#include "manymatch/options.hpp"

namespace manymatch::test {

bool is_white_space(int32_t code);

// By Unicode's own list, but for unassigned code points.
bool is_invisible(int32_t code);

// In NFC or NFD.
std::string canonical_spelling(std::string_view text, bool composed);

// Trimmed, if `spaces` is a step.
std::string normalize_pattern(std::string_view pattern, Normalization steps, CaseFolding folding);

class NaiveNormalText {
 public:
  NaiveNormalText(std::string_view text, Normalization steps, CaseFolding folding);

  std::vector<Match> occurrences(std::string_view normal_pattern, uint32_t index) const;

 private:
  static constexpr size_t nowhere = SIZE_MAX;

  std::string normal_;
  // By normal byte: where a match that starts, or ends, with it does so in the text.
  std::vector<size_t> starts_;
  std::vector<size_t> ends_;
};

}  // namespace manymatch::test
