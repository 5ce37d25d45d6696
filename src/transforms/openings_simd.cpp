// The text folder's filter, for each target.
#include "support/bytes.hpp"
#include "support/highway_targets.hpp"
#include "transforms/text_folder.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transforms/openings_simd.cpp"
#include <hwy/foreach_target.h>

#include "support/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

size_t find_openings_in_lanes(const OpeningFilter& filter, const uint8_t* text, uint32_t from,
                              uint32_t to, uint32_t* positions) {
  const auto table = [&](size_t nibble)
                         HWY_ATTR { return hn::LoadDup128(bytes, filter.nibbles[nibble].data()); };
  const Bytes first_low = table(0), first_high = table(1);
  const Bytes second_low = table(2), second_high = table(3);
  uint32_t* out = positions;
  for (size_t at = from; at < to; at += step_bytes) {
    prefetch(text + at + text_prefetch_distance);
    Bytes any = hn::Zero(bytes);
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < step_bytes; lane += byte_lanes) {
      any = hn::Or(any, hn::LoadU(bytes, text + at + lane));
    }
    if (hn::AllFalse(bytes, hn::TestBit(any, hn::Set(bytes, 0x80)))) continue;

    const uint64_t passing = ~step_bits([&](uint32_t lane) HWY_ATTR {
      const Bytes first = hn::LoadU(bytes, text + at + lane);
      const Bytes second = hn::LoadU(bytes, text + at + lane + 1);
      const Bytes rows = look_up_nibbles(first_low, first) &
                         look_up_nibbles(first_high, shift_right_loosely<4>(first)) &
                         look_up_nibbles(second_low, second) &
                         look_up_nibbles(second_high, shift_right_loosely<4>(second));
      return hn::Eq(rows, hn::Zero(bytes));
    });
    out = list_bits<2>(passing, at, out);
  }
  return out - positions;
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manymatch {
namespace {

size_t find_openings_one_by_one(const OpeningFilter& filter, const uint8_t* text, uint32_t from,
                                uint32_t to, uint32_t* positions) {
  size_t found = 0;
  for (uint32_t at = from; at < to; ++at) {
    if (text[at] >= 0xC0 && filter.passes(text + at)) positions[found++] = at;
  }
  return found;
}

}  // namespace

size_t find_openings(const OpeningFilter& filter, const uint8_t* text, uint32_t from, uint32_t to,
                     Target target, uint32_t* positions) {
  static constexpr auto kernels =
      MANYMATCH_KERNELS(find_openings_one_by_one, find_openings_in_lanes);
  return kernel_for(target, kernels)(filter, text, from, to, positions);
}

}  // namespace manymatch
#endif
