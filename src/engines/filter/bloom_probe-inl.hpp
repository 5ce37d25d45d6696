// The Bloom probe, a vector of windows at a time. Highway includes this once for each target.
#if defined(MANYMATCH_BLOOM_PROBE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_BLOOM_PROBE_INL
#undef MANYMATCH_BLOOM_PROBE_INL
#else
#define MANYMATCH_BLOOM_PROBE_INL
#endif

#include <hwy/highway.h>

#include "engines/filter/bloom.hpp"
#include "engines/filter/probe.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<uint32_t> words;
using Words = hn::Vec<decltype(words)>;
inline constexpr uint32_t word_lanes = hn::MaxLanes(words);

// Lane i gets the Quarter-th four bytes of the window at text + i * Spacing. A plain load does
// that for a spacing of 4; each doubling keeps every other lane of two such vectors.
template <uint32_t Spacing, uint32_t Quarter>
HWY_INLINE Words load_quarters(const uint8_t* text) {
  if constexpr (Spacing == 4) {
    return hn::BitCast(words, hn::LoadU(hn::ScalableTag<uint8_t>(), text + 4 * Quarter));
  } else {
    constexpr uint32_t half = Spacing / 2;
    constexpr uint32_t halves_skipped = 4 * Quarter / half;
    constexpr uint32_t inner = Quarter % (half / 4);
    text += halves_skipped / 2 * Spacing;
    const Words lower = load_quarters<half, inner>(text);
    const Words upper = load_quarters<half, inner>(text + half * word_lanes);
    return halves_skipped % 2 == 0 ? hn::ConcatEven(words, upper, lower)
                                   : hn::ConcatOdd(words, upper, lower);
  }
}

template <uint32_t Spacing, uint32_t Quarters>
HWY_INLINE Words hash_windows(const uint8_t* text, const WindowMask& mask) {
  constexpr uint32_t last = Quarters - 1;
  const Words kept =
      hn::And(load_quarters<Spacing, last>(text), hn::Set(words, bloom::quarter_of(mask, last)));
  const Words term = hn::Mul(kept, hn::Set(words, bloom::multipliers[last]));
  if constexpr (last == 0) {
    return term;
  } else {
    return hn::Add(term, hash_windows<Spacing, last>(text, mask));
  }
}

HWY_INLINE Words word_bits(Words hash) {
  constexpr hn::ScalableTag<uint8_t> bytes;
  const Words mixed = hn::Mul(hash, hn::Set(words, bloom::bit_multiplier));
  const Words places = hn::And(hn::ShiftRight<bloom::bit_shift>(mixed), hn::Set(words, 0x07070707));
  const auto bits = hn::BitCast(bytes, hn::Set(hn::ScalableTag<uint64_t>(), 0x8040201008040201));
  return hn::BitCast(words, hn::TableLookupBytes(bits, hn::BitCast(bytes, places)));
}

// x86's own gather takes half as long again on Zen 3 and 5, and far longer on a patched Skylake.
HWY_INLINE Words gather(const uint32_t* table, const uint32_t* indices) {
  [[maybe_unused]] const auto at = [&](size_t lane) {
    return static_cast<int>(table[indices[lane]]);
  };
#if HWY_TARGET == HWY_AVX2
  return Words{_mm256_setr_epi32(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7))};
#elif HWY_TARGET <= HWY_AVX3
  __m512i gathered = _mm512_set1_epi32(at(0));
#pragma GCC unroll 16
  for (uint32_t lane = 1; lane < word_lanes; ++lane) {
    gathered = _mm512_mask_set1_epi32(gathered, 1U << lane, at(lane));
  }
  return Words{gathered};
#else
  constexpr hn::RebindToSigned<decltype(words)> signed_words;
  return hn::GatherIndex(words, table, hn::BitCast(signed_words, hn::Load(words, indices)));
#endif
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

// Highway 1.0's Compress copies its table to the stack in every call.
template <uint32_t Spacing>
HWY_INLINE size_t store_positions(hn::Mask<decltype(words)> passes, Words first, uint32_t* out) {
  const unsigned set = _mm256_movemask_ps(_mm256_castsi256_ps(passes.raw));
  const Words lanes{_mm256_cvtepu8_epi32(_mm_loadu_si64(&lanes_in_set[set]))};
  hn::StoreU(hn::Add(hn::ShiftLeft<std::countr_zero(Spacing)>(lanes), first), words, out);
  return __builtin_popcount(set);
}
#else
template <uint32_t Spacing>
HWY_INLINE size_t store_positions(hn::Mask<decltype(words)> passes, Words first, uint32_t* out) {
  const Words positions = hn::Add(hn::Mul(hn::Iota(words, 0), hn::Set(words, Spacing)), first);
  hn::StoreU(hn::Compress(positions, passes), words, out);
  return hn::CountTrue(words, passes);
}
#endif

template <uint32_t Stride, uint32_t Quarters>
uint32_t probe_bloom(const FilterGroup& group, const uint8_t* text, uint32_t from, uint32_t to,
                     Candidates& candidates) {
  // Strides under 4 take several interleaved rounds, which need no shuffle at all.
  constexpr uint32_t spacing = std::max(Stride, 4U);
  constexpr uint32_t step = spacing * word_lanes;
  // Hashing a run of windows before reading their words lets more of those reads overlap.
  constexpr uint32_t run_windows = 256;
  const WindowMask mask = group.buckets.window_mask;
  const uint32_t* const bloom_words = group.bloom.data();
  const Words index_shift = hn::Set(words, 32 - group.shape.bloom_index_bits);

  size_t size = 0;
  while (from < to && size < Candidates::batch_size) {
    HWY_ALIGN std::array<uint32_t, run_windows> indices;
    HWY_ALIGN std::array<uint32_t, run_windows> wanted;
    Words first = hn::Set(words, from);
    const uint8_t* const run_end = text + std::min(to, from + run_windows * Stride);
    size_t hashed = 0;
    for (const uint8_t* at = text + from; at < run_end; at += step, from += step) {
      prefetch_text<step>(at);
#pragma GCC unroll 4
      for (uint32_t round = 0; round < spacing; round += Stride, hashed += word_lanes) {
        const Words hash = hash_windows<spacing, Quarters>(at + round, mask);
        hn::Store(hn::Shr(hash, index_shift), words, &indices[hashed]);
        hn::Store(word_bits(hash), words, &wanted[hashed]);
      }
    }
    for (size_t tested = 0; tested < hashed; first = hn::Add(first, hn::Set(words, step))) {
#pragma GCC unroll 4
      for (uint32_t round = 0; round < spacing; round += Stride, tested += word_lanes) {
        const Words word = gather(bloom_words, &indices[tested]);
        const Words missing = hn::AndNot(word, hn::Load(words, &wanted[tested]));
        size += store_positions<spacing>(hn::Eq(missing, hn::Zero(words)),
                                         hn::Add(first, hn::Set(words, round)),
                                         &candidates.positions[size]);
      }
    }
  }
  candidates.size = size;
  return from;
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
