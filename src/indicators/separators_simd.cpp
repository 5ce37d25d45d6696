// An address opens with three separators that have a group of digits between each two, unless a
// "::" comes among them. With a bit for each byte, shifts test that for a whole step at once, and
// times, dates and most version numbers go no further.
#include "indicators/separators.hpp"
#include "support/highway_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "indicators/separators_simd.cpp"
#include <hwy/foreach_target.h>

#include "support/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

template <class Address>
HWY_INLINE uint64_t first_separators(const uint8_t* step) {
  constexpr Notation notation = notation_of<Address>;
  const uint64_t separators = step_bits([&](uint32_t lane) HWY_ATTR {
    return hn::Eq(hn::LoadU(bytes, step + lane), hn::Set(bytes, notation.separator));
  });
  const uint64_t digits = step_bits([&](uint32_t lane) HWY_ATTR {
    const Bytes text = hn::LoadU(bytes, step + lane);
    const ByteMask decimal = text - hn::Set(bytes, '0') < hn::Set(bytes, 10);
    const Bytes letter = (text | hn::Set(bytes, 0x20)) - hn::Set(bytes, 'a');
    return notation.is_hex ? hn::Or(decimal, letter < hn::Set(bytes, 6)) : decimal;
  });
  // The separators that one group parts from any of these.
  const auto one_group_before = [&](uint64_t later) HWY_ATTR {
    uint64_t groups = 0;
#pragma GCC unroll 4
    for (uint32_t digit = 0; digit < notation.group_digits; ++digit) {
      groups |= later = later >> 1 & digits;
    }
    return groups >> 1 & separators;
  };
  const uint64_t doubled = notation.is_hex ? separators & separators >> 1 : 0;
  const uint64_t third = separators & digits >> 1;
  return doubled | one_group_before(doubled | one_group_before(doubled | third));
}

template <class Address>
HWY_INLINE size_t find_family_separators(const uint8_t* piece, uint32_t size, uint32_t* offsets) {
  // Steps overlap by the two groups, two separators and one digit that a test looks ahead.
  constexpr uint32_t stride = step_bytes - (2 * notation_of<Address>.group_digits + 3);
  uint32_t* out = offsets;
  for (uint32_t at = 0; at < size; at += stride) {
    prefetch(piece + at + text_prefetch_distance);
    const uint64_t within = (uint64_t{1} << std::min(stride, size - at)) - 1;
    out = list_bits<2>(first_separators<Address>(piece + at) & within, at, out);
  }
  return out - offsets;
}

size_t find_separators_in_lanes(Notation notation, const uint8_t* piece, uint32_t size,
                                uint32_t* offsets) {
  return notation.is_hex ? find_family_separators<Ipv6>(piece, size, offsets)
                         : find_family_separators<Ipv4>(piece, size, offsets);
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manymatch {
namespace {

size_t find_separators_one_by_one(Notation notation, const uint8_t* piece, uint32_t size,
                                  uint32_t* offsets) {
  size_t found = 0;
  for (uint32_t at = 0; at < size; ++at) {
    if (piece[at] == notation.separator) offsets[found++] = at;
  }
  return found;
}

}  // namespace

size_t find_separators(Notation notation, const uint8_t* piece, uint32_t size, Target target,
                       uint32_t* offsets) {
  static constexpr auto kernels =
      MANYMATCH_KERNELS(find_separators_one_by_one, find_separators_in_lanes);
  return kernel_for(target, kernels)(notation, piece, size, offsets);
}

}  // namespace manymatch
#endif
