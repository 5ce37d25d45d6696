// What the rules `mismatches` and `iupac` mean: which bytes of a text agree with a pattern's. Seeds
// only narrow the search, and this decides each match.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "index/set_source.hpp"
#include "support/bytes.hpp"

namespace manymatch {

inline bool needs_seeds(const Rules& rules) { return rules.mismatches != 0 || rules.iupac; }

// Two bits of their ASCII number the bases, in either case: A, C, T or U, and G.
constexpr uint8_t base_code(uint8_t base) { return base >> 1 & 3; }

// For each of IUPAC's letters, the bit `1 << base_code()` of each base that it stands for. Any
// other byte has 0.
inline constexpr std::array<uint8_t, 256> iupac_bases = [] {
  std::array<uint8_t, 256> table{};
  for (const std::string_view meaning :
       {"A=A", "C=C", "G=G", "T=T", "U=T", "R=AG", "Y=CT", "S=CG", "W=AT", "K=GT", "M=AC", "B=CGT",
        "D=AGT", "H=ACT", "V=ACG", "N=ACGT"}) {
    const uint8_t letter = meaning[0];
    for (const char base : meaning.substr(2)) table[letter] |= 1 << base_code(base);
    table[ascii_lower(letter)] = table[letter];
  }
  return table;
}();

// Whether it is one of A, C, G, T and U, in either case.
constexpr bool is_plain_base(uint8_t byte) { return std::has_single_bit(iupac_bases[byte]); }

// Throws Error or EntryError if the two rules cannot serve this source.
void check_seed_source(const SetSource& source);

// The number of the pattern's bytes that differ from the text's, which has as many.
uint32_t count_mismatches(const SetSource& source, uint32_t pattern, std::string_view spelling,
                          const uint8_t* text);

}  // namespace manymatch
