// Vectors of 32-bit words: gathering and packing. Highway includes this once for each target.
#if defined(MANYMATCH_WORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_WORDS_INL
#undef MANYMATCH_WORDS_INL
#else
#define MANYMATCH_WORDS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "support/bytes.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<uint32_t> words;
using Words = hn::Vec<decltype(words)>;
using WordMask = hn::Mask<decltype(words)>;
inline constexpr uint32_t word_lanes = hn::MaxLanes(words);

#if HWY_ARCH_X86
// Whole vectors would need more mask registers than there are, and single indices more loads.
template <class Item>
HWY_INLINE __m256i gather_eight(const Item* table, const uint32_t* indices) {
  const auto at = [&](size_t lane) HWY_ATTR {
    const auto pair = load<uint64_t>(indices + lane / 2 * 2);
    return _mm256_set1_epi32(load<int>(table + (lane % 2 == 0 ? pair & UINT32_MAX : pair >> 32)));
  };
#if HWY_TARGET == HWY_AVX2
  const auto pair_at = [&](size_t lane)
                           HWY_ATTR { return _mm256_blend_epi32(at(lane), at(lane + 1), 0xAA); };
  return _mm256_blend_epi32(_mm256_blend_epi32(pair_at(0), pair_at(2), 0xCC),
                            _mm256_blend_epi32(pair_at(4), pair_at(6), 0xCC), 0xF0);
#else
  __m256i gathered = at(0);
#pragma GCC unroll 8
  for (uint32_t lane = 1; lane < 8; ++lane) {
    gathered = _mm256_mask_mov_epi32(gathered, 1U << lane, at(lane));
  }
  return gathered;
#endif
}
#endif

// The word that starts at each of these items. x86's own gather takes half as long again on Zen,
// and far longer on a patched Skylake.
template <class Item>
HWY_INLINE Words gather(const Item* table, const uint32_t* indices) {
#if HWY_TARGET == HWY_AVX2
  return Words{gather_eight(table, indices)};
#elif HWY_ARCH_X86
  using Half = hn::Vec256<uint32_t>;
  return hn::Combine(words, Half{gather_eight(table, indices + 8)},
                     Half{gather_eight(table, indices)});
#else
  HWY_ALIGN std::array<uint32_t, word_lanes> found;
  for (size_t lane = 0; lane < word_lanes; ++lane)
    found[lane] = load<uint32_t>(table + indices[lane]);
  return hn::Load(words, found.data());
#endif
}

// For Highway's own gathers, where has_fast_gather().
HWY_INLINE auto as_indices(Words numbers) {
  return hn::BitCast(hn::RebindToSigned<decltype(words)>(), numbers);
}

// The 16 bytes at every fourth of the indices, side by side.
template <size_t Scale, class Tag>
HWY_INLINE hn::Vec<Tag> load_rows(Tag tag, const uint8_t* base, const uint32_t* indices) {
  constexpr size_t lanes = hn::MaxLanes(Tag());
  if constexpr (lanes == 4) {
    return hn::BitCast(tag, hn::LoadU(hn::Full128<uint8_t>(), base + Scale * indices[0]));
  } else {
    constexpr hn::Half<Tag> half;
    return hn::Combine(tag, load_rows<Scale>(half, base, indices + lanes / 2),
                       load_rows<Scale>(half, base, indices));
  }
}

// Four consecutive words for each lane, from base + Scale * its index.
template <size_t Scale>
HWY_INLINE std::array<Words, 4> gather_rows(const void* base, const uint32_t* indices) {
  constexpr hn::ScalableTag<uint64_t> pairs;
  const auto* const bytes = static_cast<const uint8_t*>(base);
  const Words a = load_rows<Scale>(words, bytes, indices);
  const Words b = load_rows<Scale>(words, bytes, indices + 1);
  const Words c = load_rows<Scale>(words, bytes, indices + 2);
  const Words d = load_rows<Scale>(words, bytes, indices + 3);
  const auto ab_front = hn::BitCast(pairs, hn::InterleaveLower(words, a, b));
  const auto cd_front = hn::BitCast(pairs, hn::InterleaveLower(words, c, d));
  const auto ab_back = hn::BitCast(pairs, hn::InterleaveUpper(words, a, b));
  const auto cd_back = hn::BitCast(pairs, hn::InterleaveUpper(words, c, d));
  return {hn::BitCast(words, hn::InterleaveLower(pairs, ab_front, cd_front)),
          hn::BitCast(words, hn::InterleaveUpper(pairs, ab_front, cd_front)),
          hn::BitCast(words, hn::InterleaveLower(pairs, ab_back, cd_back)),
          hn::BitCast(words, hn::InterleaveUpper(pairs, ab_back, cd_back))};
}

#if HWY_TARGET == HWY_AVX2
// For each set of eight lanes, their numbers, packed into the low bytes.
inline constexpr auto lanes_in_set = [] {
  std::array<uint64_t, 256> lanes{};
  for (size_t set = 0; set < lanes.size(); ++set) {
    for (size_t lane = 8; lane-- > 0;) {
      if ((set >> lane & 1) != 0) lanes[set] = lanes[set] << 8 | lane;
    }
  }
  return lanes;
}();
#endif

// A bit for each lane.
using LaneSet = uint32_t;

HWY_INLINE LaneSet lanes_of(WordMask mask) {
#if HWY_TARGET == HWY_AVX2
  return _mm256_movemask_ps(_mm256_castsi256_ps(mask.raw));
#elif HWY_ARCH_X86
  return mask.raw;
#else
  uint64_t bits = 0;
  hn::StoreMaskBits(words, mask, reinterpret_cast<uint8_t*>(&bits));
  return static_cast<LaneSet>(bits);
#endif
}

// Moves the chosen lanes to the front.
HWY_INLINE Words pack(Words values, LaneSet chosen) {
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0's Compress copies its table to the stack in every call.
  const __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadu_si64(&lanes_in_set[chosen]));
  return Words{_mm256_permutevar8x32_epi32(values.raw, lanes)};
#else
  const uint64_t bits = chosen;
  return hn::CompressBits(values, reinterpret_cast<const uint8_t*>(&bits));
#endif
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
