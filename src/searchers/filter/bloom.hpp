// A blocked Bloom filter, whose block is one 32-bit word: a window sets one bit in each of that
// word's bytes. A probe is one read, its hash uses only 32-bit multiplications, and one byte
// shuffle gives all four bits.
//
// In a *paired* filter, one read serves two windows, a stride apart. Only their overlap, the core,
// is hashed and picks the word. Each window's own four outer bytes, its edge, then move its bits.
// With windows of six bytes and a stride of two:
//
//   text            m a n y m a t c
//   first window    m a n y m a        edge: m a n y
//   second window       n y m a t c    edge: m a t c
//   core                n y m a
//
// A key's window may be either of a pair, so it is entered as both.
#pragma once

#include <array>
#include <cstdint>

#include "searchers/window.hpp"

namespace manymatch::bloom {

// One for each four bytes of a window.
inline constexpr std::array<uint32_t, 4> multipliers{0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D,
                                                     0x27D4EB2F};

// The top bits of the hash choose the word. Its low bits are weak, so the bits within the word
// come from the top of each byte of a second product.
inline constexpr uint32_t bit_multiplier = 0x2C1B3C6D;
inline constexpr int bit_shift = 5;

inline constexpr uint32_t edge_width = 4;

constexpr uint32_t quarter_of(const WindowMask& mask, size_t quarter) {
  return static_cast<uint32_t>(mask.words[quarter / 2] >> (32 * (quarter % 2)));
}

template <size_t Quarters = 4>
uint32_t hash(const uint8_t* window, const WindowMask& mask) {
  uint32_t sum = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < Quarters; ++i) {
    sum += (load<uint32_t>(window + 4 * i) & quarter_of(mask, i)) * multipliers[i];
  }
  return sum;
}

constexpr uint32_t word_index(uint32_t hash, uint32_t index_bits) {
  return hash >> (32 - index_bits);
}

// Only the low three bits of an edge's bytes count, so a letter's case does not.
constexpr uint32_t word_bits(uint32_t hash, uint32_t edge = 0) {
  const uint32_t mixed = (hash * bit_multiplier >> bit_shift) ^ edge;
  const auto bit = [mixed](int byte) {
    return uint32_t{1} << (8 * byte + (mixed >> 8 * byte & 7));
  };
  return bit(0) | bit(1) | bit(2) | bit(3);
}

}  // namespace manymatch::bloom
