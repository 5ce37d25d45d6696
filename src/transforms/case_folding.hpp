// Case folding of code points and of patterns. text_folder.hpp folds the text.
#pragma once

#include <cstdint>
#include <vector>

#include "keys/packed_strings.hpp"
#include "manymatch/options.hpp"

namespace manymatch {

// Folding changes a character's length by at most this factor: `k` also matches the Kelvin sign.
inline constexpr size_t max_folding_ratio = 3;

// Unicode simple case folding.
int32_t fold_code_point(int32_t code_point);

struct CaseChange {
  int32_t code_point;
  int32_t folded;
};

inline constexpr int32_t end_of_cased_planes = 0x20000;

// Outside ASCII, in order of code point.
std::vector<CaseChange> every_case_change();

// The patterns as searchers see them. It shares their memory if folding changes nothing.
PackedStrings fold_patterns(const PackedStrings& patterns, CaseFolding folding);

// Whether the pattern opens or closes with what could be a part of a text's character.
bool has_ragged_edge(std::string_view pattern);

// Of the character data in use, as 0x00MMmmpp.
uint32_t unicode_version();

// Whether any pattern holds a byte that is not part of a valid UTF-8 sequence.
bool has_invalid_utf8(const PackedStrings& patterns);

}  // namespace manymatch
