// Chinese, Japanese, Thai and some other scripts are written without spaces. Under the rule
// `ngrams`, each of their characters, with its marks, is a word.
#pragma once

#include <cstdint>

namespace manymatch {

constexpr bool is_unspaced(int32_t code_point) {
  const auto is_in = [code_point](int32_t first, int32_t last) {
    return code_point >= first && code_point <= last;
  };
  if (code_point < 0x0E00) return false;
  return is_in(0x0E00, 0x109F) ||  // Thai, Lao, Tibetan and Myanmar.
         is_in(0x1780, 0x17FF) ||  // Khmer.
         is_in(0x1950, 0x1AAF) ||  // The Tai scripts and Buginese.
         is_in(0x3005, 0x3007) ||  // Han's sign of repetition, and its zero.
         is_in(0x3040, 0x312F) ||  // Kana and Bopomofo.
         is_in(0x31F0, 0x31FF) ||  // More kana.
         is_in(0x3400, 0xA4CF) ||  // Han and Yi.
         is_in(0xF900, 0xFAFF) ||  // More Han.
         is_in(0xFF66, 0xFF9F) ||  // Half-width kana.
         is_in(0x20000, 0x3FFFF);  // Two planes of Han.
}

}  // namespace manymatch
