// Loads vectors from a ShortText, up to its very end. Highway includes this once for each target.
#if defined(MANYMATCH_TEXT_LOADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_TEXT_LOADS_INL
#undef MANYMATCH_TEXT_LOADS_INL
#else
#define MANYMATCH_TEXT_LOADS_INL
#endif

#include <numeric>

#include "short_texts/short_text.hpp"
#include "support/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

// Bit i is set if lane i is.
HWY_INLINE uint64_t bits_of(ByteMask mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(bytes, mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

HWY_INLINE Bytes in_every_word(uint32_t word) {
  return hn::BitCast(bytes, hn::Set(hn::ScalableTag<uint32_t>(), word));
}

// Each lane gets the byte that lies so far before it, or zero.
template <int Distance>
HWY_INLINE Bytes moved_up(Bytes text) {
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL
  const Bytes earlier{_mm512_maskz_alignr_epi64(0xFC, text.raw, text.raw, 6)};
#elif HWY_TARGET == HWY_AVX2
  const Bytes earlier = hn::ConcatLowerLower(bytes, text, hn::Zero(bytes));
#else
  const Bytes earlier = hn::Zero(bytes);
#endif
  return hn::CombineShiftRightBytes<16 - Distance>(bytes, text, earlier);
}

// The text from `at` on, where a whole vector of it may not be left. Other lanes have any value.
HWY_INLINE Bytes load_last(const ShortText& text, size_t at) {
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL
  return hn::MaskedLoad(hn::FirstN(bytes, text.size - at), bytes, text.bytes + at);
#else
  static constexpr auto rising = [] {
    std::array<uint8_t, 4 * ShortText::least_readable> numbers{};
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
  }();
  // A load that would pass the end is moved back, and its bytes are shuffled into place.
  const auto sixteen_at = [&](size_t first) HWY_ATTR {
    constexpr hn::Full128<uint8_t> sixteen;
    const size_t from = std::min(first, text.readable - 16);
    return hn::TableLookupBytes(hn::LoadU(sixteen, text.bytes + from),
                                hn::LoadU(sixteen, rising.data() + (first - from)));
  };
#if HWY_TARGET == HWY_AVX2
  return hn::Combine(bytes, sixteen_at(at + 16), sixteen_at(at));
#else
  return sixteen_at(at);
#endif
#endif
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
