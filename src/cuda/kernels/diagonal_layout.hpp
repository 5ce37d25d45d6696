// Where a block keeps its text in shared memory, which has 32 banks of 4-byte words.
//
// A warp's threads read words that lie a chunk apart. In plain order those fall into few banks,
// and are served one after another. So each row of 32 words is rotated, by one more for each
// chunk or row, whichever is longer: a warp's reads then run along a diagonal through all banks.
#pragma once

#include <algorithm>
#include <cstdint>

namespace manymatch::cuda {

inline constexpr uint32_t shared_banks = 32;

class DiagonalLayout {
 public:
  // A chunk has 2^chunk_bits words.
  constexpr explicit DiagonalLayout(uint32_t chunk_bits)
      : step_bits_(std::max(chunk_bits, 5U)),
        rotation_mask_((1U << std::min(chunk_bits, 5U)) - 1) {}

  constexpr uint32_t place_of(uint32_t word) const {
    const uint32_t rotation = word >> step_bits_ & rotation_mask_;
    return word / shared_banks * shared_banks + (word + rotation) % shared_banks;
  }

 private:
  uint32_t step_bits_;
  uint32_t rotation_mask_;
};

}  // namespace manymatch::cuda
