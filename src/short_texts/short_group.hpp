// Up to eight literals of up to three bytes, with a bit each.
//
// A tap is the byte at a fixed distance before a literal's last. Two shuffles look its nibbles up,
// and give the literals that have that byte there; a shorter literal allows any. With a bit to
// itself, a literal that survives every tap matches. So to learn which do, a search only has to OR
// the results over the text, however many matches there are.
#pragma once

#include <array>
#include <cstdint>

namespace manymatch {

struct ShortGroup {
  static constexpr uint32_t most_literals = 8;
  static constexpr uint32_t most_taps = 3;
  static constexpr uint32_t masked_positions = 64;
  static constexpr uint32_t widest_vector = 64;

  using NibbleTable = std::array<uint8_t, 16>;

  // By the position of a last byte, the literals whose placements let them end there. From
  // masked_positions on, they are those that can end anywhere that far in.
  std::array<uint8_t, masked_positions + widest_vector> allowed;
  std::array<NibbleTable, most_taps> by_low;  // By distance.
  std::array<NibbleTable, most_taps> by_high;
  std::array<uint32_t, most_literals> literals;
  std::array<uint32_t, most_literals> patterns;
  // The positions at which any of them can have its last byte.
  uint64_t begin;
  uint64_t end;
  uint64_t taps;
  uint64_t needs_check;  // Not 0 if `allowed` cannot tell all of their placements.

  uint8_t ending_with(const uint8_t* last, uint32_t distance) const {
    const uint8_t byte = *(last - distance);
    return by_low[distance][byte % 16] & by_high[distance][byte / 16];
  }
};

}  // namespace manymatch
