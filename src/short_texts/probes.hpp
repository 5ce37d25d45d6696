// The probes that find where a LiteralSet's windows may be. None misses a window. Their
// kernels are in probes-inl.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>
#include <variant>

#include "support/bytes.hpp"
#include "support/table.hpp"

namespace manymatch {

inline constexpr uint32_t window_bytes = 4;

// For a set that has no windows.
struct NoProbe {
  static auto fields(auto& /*self*/) { return std::tie(); }
};

// For one literal: its rarest byte, and the rarest within 63 bytes of that.
struct PairProbe {
  uint32_t length;
  uint32_t window_offset;
  std::array<uint32_t, 2> offsets;  // Rising.
  // In every byte of a word, since vectors are filled from words at no cost.
  std::array<uint32_t, 2> values;
  std::array<uint32_t, 2> masks;
};

// For up to about a hundred: Teddy (see searchers/teddy/teddy.hpp), with a tap for each byte of a
// window. Each of its eight buckets is a bit. For a few windows, the low bits of a byte are enough.
template <bool SeesHighBits>
struct TeddyProbe {
  std::array<std::array<uint8_t, 64>, window_bytes> by_six_bits;  // For VBMI's shuffle.
  std::array<std::array<uint8_t, 16>, window_bytes> by_low;
  std::array<std::array<uint8_t, 16>, window_bytes> by_high;
};

// For more: a Bloom filter with one read for every two positions. The windows at those overlap in
// three bytes, which choose a cell. Its low byte must have the bits of the earlier window, and its
// high byte those of the later.
struct BloomProbe {
  // Three bits from the outer bytes, which tell apart the windows of one cell, and one more.
  static constexpr std::array<uint8_t, 16> outer_bits{0x07, 0x19, 0x61, 0x8A, 0x34, 0xC4,
                                                      0x52, 0xA8, 0x0E, 0x31, 0xC1, 0x4C,
                                                      0x92, 0x23, 0x68, 0x94};
  static constexpr std::array<uint8_t, 16> inner_bits{1, 2, 4, 8,  16, 32, 64,  128,
                                                      2, 4, 8, 16, 32, 64, 128, 1};
  static constexpr uint32_t shared_mask = 0xDFDFDF;
  static constexpr uint32_t multiplier = 0x9E3779B1;

  uint32_t shift = 0;
  Table<uint16_t> cells;  // With a spare one at each end, since they are read as words.

  uint32_t cell_of(uint32_t shared) const {
    return 1 + ((shared & shared_mask) * multiplier >> shift);
  }
  static uint8_t bits_of(const uint8_t* window) {
    return outer_bits[(window[0] + window[3]) % 16] | inner_bits[(window[1] ^ window[2]) % 16];
  }

  static auto fields(auto& self) { return std::tie(self.shift, self.cells); }
};

using WindowProbe =
    std::variant<NoProbe, PairProbe, TeddyProbe<false>, TeddyProbe<true>, BloomProbe>;

}  // namespace manymatch
