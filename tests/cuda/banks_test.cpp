// The banks of shared memory that a warp touches in one step of the staged DFA kernel.
#include <gtest/gtest.h>

#include <set>

#include "cuda/kernels/diagonal_layout.hpp"

namespace manymatch::cuda {
namespace {

// For 32 lanes, of which each uses the word `spacing` after the one before.
size_t banks_touched(uint32_t first, uint32_t spacing, const auto& place_of) {
  std::set<uint32_t> banks;
  for (uint32_t lane = 0; lane < 32; ++lane) banks.insert(place_of(first + lane * spacing) % 32);
  return banks.size();
}

TEST(DiagonalLayout, NoTwoLanesShareABank) {
  for (uint32_t chunk_bits = 0; chunk_bits <= 8; ++chunk_bits) {
    const uint32_t chunk = 1 << chunk_bits;
    const auto diagonal = [&](uint32_t word) { return DiagonalLayout(chunk_bits).place_of(word); };
    for (uint32_t warp = 0; warp < 4; ++warp) {
      // A thread reads its own chunk, and as much again for its run-up.
      for (uint32_t step = 0; step < 2 * chunk; ++step) {
        ASSERT_EQ(banks_touched(32 * warp * chunk + step, chunk, diagonal), 32U) << chunk;
      }
    }
    for (uint32_t row = 0; row < 64 * chunk; ++row) {
      ASSERT_EQ(banks_touched(32 * row, 1, diagonal), 32U);
      ASSERT_EQ(diagonal(32 * row + 31) / 32, row);
    }
  }
}

TEST(DiagonalLayout, PlainOrderWouldPutAWarpInOneBank) {
  EXPECT_EQ(banks_touched(0, 32, std::identity{}), 1U);
}

}  // namespace
}  // namespace manymatch::cuda
