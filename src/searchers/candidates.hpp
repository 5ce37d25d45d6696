// The batch of positions that a probe hands to the next stage of a search.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "support/bytes.hpp"
#include "support/table.hpp"

namespace manymatch {

// Positions that have passed a probe.
struct Candidates {
  // Their source stops once it has this many. Its last step may add 32 steps of 64 more, and a
  // vector may be written past those.
  static constexpr uint32_t batch_size = 512;
  static constexpr uint32_t capacity = batch_size + 32 * 64 + 16;

  // If set, their source may leave out any but the first between two of these bytes.
  std::optional<uint8_t> one_between{};
  uint32_t size = 0;
  std::array<uint32_t, capacity> positions;
};

// GCC drops a call that it has not inlined, as having no effect.
template <uint32_t Bytes>
[[gnu::always_inline]] inline void prefetch_text(const uint8_t* text) {
#pragma GCC unroll 4
  for (uint32_t line = 0; line < Bytes; line += cache_line) {
    prefetch(text + text_prefetch_distance + line);
  }
}

}  // namespace manymatch
