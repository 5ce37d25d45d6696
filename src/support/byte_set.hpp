// A set of byte values, as 256 bits.
#pragma once

#include <array>
#include <cstdint>

namespace manymatch {

struct ByteSet {
  std::array<uint64_t, 4> words{};

  constexpr bool contains(uint8_t byte) const { return (words[byte / 64] >> (byte % 64) & 1) != 0; }
  constexpr void add(uint8_t byte) { words[byte / 64] |= uint64_t{1} << (byte % 64); }
};

}  // namespace manymatch
