// What the normalising steps make of one cluster: a character with the marks that follow it, or
// the letters of a Hangul syllable. No step but the joining of spaces looks beyond a cluster.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "manymatch/options.hpp"

namespace manymatch {

// Bit h of entry l stands for the byte 16 h + l.
using AsciiSet = std::array<uint8_t, 16>;

struct Normalizer {
  Normalization steps;  // With `spaces` if any of them joins spaces.
  // Searchers see to ASCII's letters, unless those are part of a composed character.
  bool folds_ascii = false;
  bool folds_unicode = false;
  // The steps, as they treat ASCII.
  AsciiSet spaces{};
  AsciiSet dropped{};

  // Whether the steps make nothing of this character alone, or a space that they join to others.
  bool drops_at_edge(int32_t code_point) const {
    if (static_cast<uint32_t>(code_point) >= 0x80) return drops_non_ascii(code_point);
    return ((spaces[code_point % 16] | dropped[code_point % 16]) >> code_point / 16 & 1) != 0;
  }
  bool drops_non_ascii(int32_t code_point) const;

  friend bool operator==(const Normalizer&, const Normalizer&) = default;
};

Normalizer make_normalizer(Normalization steps, CaseFolding folding);

// Unicode's properties White_Space and Default_Ignorable_Code_Point. The latter are invisible, as
// soft hyphens, zero-width spaces and variation selectors are.
bool is_white_space(int32_t code_point);
bool is_ignorable(int32_t code_point);

// A whole text in NFC, and in NFD. Bytes that are not UTF-8 stay.
std::string composed(std::string_view text);
std::string decomposed(std::string_view text);

// A character belongs to the cluster of the one before if it `is` something that that one `takes`.
struct Affinity {
  static constexpr uint8_t mark = 1;
  static constexpr uint8_t hangul_vowel = 2;
  static constexpr uint8_t hangul_final = 4;

  uint8_t is = 0;
  uint8_t takes = 0;
};

Affinity affinity_of(int32_t code_point, Normalization steps);

class ClusterFormer {
 public:
  // The cluster must be valid UTF-8. The result is valid until the next call.
  std::string_view form(std::string_view cluster, const Normalizer& normalizer);

 private:
  std::vector<int32_t> characters_;
  std::vector<int32_t> scratch_;
  std::string form_;
};

}  // namespace manymatch
