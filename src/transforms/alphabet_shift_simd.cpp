#include "support/bytes.hpp"
#include "support/highway_targets.hpp"
#include "transforms/alphabet_shift.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transforms/alphabet_shift_simd.cpp"
#include <hwy/foreach_target.h>

#include "support/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

void shift_alphabet_in_lanes(AlphabetShift shift, const uint8_t* text, uint32_t size,
                             uint8_t* out) {
  const auto all = [](int byte) HWY_ATTR { return hn::Set(bytes, static_cast<uint8_t>(byte)); };
  // Both give lanes of all ones, or zeros.
  const auto equal = [](Bytes values, Bytes wanted)
                         HWY_ATTR { return hn::VecFromMask(bytes, hn::Eq(values, wanted)); };
  const auto between = [&](Bytes values, Bytes low, Bytes high)
                           HWY_ATTR { return equal(values, hn::Min(hn::Max(values, low), high)); };
  const Bytes lead = all(shift.lead), first = all(shift.first), last = all(shift.last);
  const Bytes extra_lead = all(shift.extra[0]), extra_last = all(shift.extra[1]);
  const Bytes case_bit = all(AlphabetShift::case_bit);
  const Bytes first_to_carry = all(AlphabetShift::first_to_carry);
  for (size_t at = 0; at < size; at += byte_lanes) {
    prefetch(text + at + text_prefetch_distance);
    const Bytes before = hn::LoadU(bytes, text + at - 1);
    const Bytes here = hn::LoadU(bytes, text + at);
    const Bytes after = hn::LoadU(bytes, text + at + 1);
    const Bytes flipped = equal(before, lead) & between(here, first, last) & case_bit;
    const Bytes raised = (equal(here, lead) & between(after, first_to_carry, last)) |
                         (equal(before, extra_lead) & equal(here, extra_last));
    hn::StoreU((here ^ flipped) - raised, bytes, out + at);
  }
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manymatch {
namespace {

void shift_alphabet_one_by_one(AlphabetShift shift, const uint8_t* text, uint32_t size,
                               uint8_t* out) {
  std::memcpy(out, text, size);
  for (uint32_t at = 0; at + 1 < size; ++at) {
    if (shift.is_extra(text[at], text[at + 1])) ++out[at + 1];
    if (!shift.is_capital(text[at], text[at + 1])) continue;
    out[at] += text[at + 1] >= AlphabetShift::first_to_carry;
    out[at + 1] ^= AlphabetShift::case_bit;
  }
}

}  // namespace

void shift_alphabet(AlphabetShift shift, const uint8_t* text, uint32_t size, uint8_t* out,
                    Target target) {
  static constexpr auto kernels =
      MANYMATCH_KERNELS(shift_alphabet_one_by_one, shift_alphabet_in_lanes);
  kernel_for(target, kernels)(shift, text, size, out);
}

}  // namespace manymatch
#endif
