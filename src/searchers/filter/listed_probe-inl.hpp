// The Bloom probe at positions that a cheaper test has listed. Highway includes this once for each
// target.
#if defined(MANYMATCH_LISTED_PROBE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_LISTED_PROBE_INL
#undef MANYMATCH_LISTED_PROBE_INL
#else
#define MANYMATCH_LISTED_PROBE_INL
#endif

#include "searchers/filter/bloom_probe-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

template <bool Gathers>
HWY_INLINE Words words_at(const uint8_t* text, const uint32_t* positions) {
  if constexpr (!Gathers) return gather(text, positions);
  return hn::GatherOffset(words, reinterpret_cast<const uint32_t*>(text),
                          as_indices(hn::LoadU(words, positions)));
}

// Only the first `Quarters` are sure to be the text's.
template <uint32_t Quarters, bool Gathers>
HWY_INLINE std::array<Words, 4> quarters_at(const uint8_t* text, const uint32_t* positions) {
  if constexpr (Quarters > (Gathers ? 2 : 1)) return gather_rows<1>(text, positions);
  const Words none = hn::Zero(words);
  return {words_at<Gathers>(text, positions),
          Quarters > 1 ? words_at<Gathers>(text + 4, positions) : none, none, none};
}

template <uint32_t Quarters, bool Gathers>
HWY_INLINE Words hash_listed(const uint8_t* text, const uint32_t* positions,
                             const WindowMask& mask) {
  const auto quarters = quarters_at<Quarters, Gathers>(text, positions);
  Words hash = hn::Zero(words);
#pragma GCC unroll 4
  for (size_t i = 0; i < Quarters; ++i) {
    const Words part = hn::And(quarters[i], hn::Set(words, bloom::quarter_of(mask, i)));
    hash = hn::Add(hash, hn::Mul(part, hn::Set(words, bloom::multipliers[i])));
  }
  return hash;
}

// Hashing them all first lets more of the filter's reads overlap.
template <uint32_t Quarters, bool Gathers>
void keep_in_bloom(const FilterGroup& group, const uint8_t* text, Candidates& listed,
                   Candidates& kept) {
  uint32_t* const positions = listed.positions.data();
  const size_t size = listed.size;
  const GroupShape shape = group.shape;
  const WindowMask mask = group.hashed_mask;
  const uint32_t* const bloom_words = group.bloom.data();
  hn::StoreU(hn::Zero(words), words, positions + size);
  alignas(cache_line) std::array<uint32_t, Candidates::capacity> indices;
  alignas(cache_line) std::array<uint32_t, Candidates::capacity> mixed;
  for (size_t first = 0; first < size; first += word_lanes) {
    const Words hash = hash_listed<Quarters, Gathers>(text, positions + first, mask);
    hn::Store(hn::Shr(hash, hn::Set(words, 32 - shape.bloom_index_bits)), words, &indices[first]);
    // Each is tested as the second of a pair.
    const Words edge = shape.is_paired ? words_at<Gathers>(text + shape.width - bloom::edge_width,
                                                           positions + first)
                                       : hn::Zero(words);
    hn::Store(hn::Xor(mix_hash(hash), edge), words, &mixed[first]);
  }
  uint32_t* out = kept.positions.data();
  for (size_t first = 0; first < size; first += word_lanes) {
    const Words word =
        Gathers ? hn::GatherIndex(words, bloom_words, as_indices(hn::Load(words, &indices[first])))
                : gather(bloom_words, &indices[first]);
    const LaneSet passes = lanes_with_bits(word, hn::Load(words, &mixed[first])) &
                           ((1U << std::min<size_t>(size - first, word_lanes)) - 1);
    hn::StoreU(pack(hn::LoadU(words, positions + first), passes), words, out);
    out += std::popcount(passes);
  }
  kept.size = out - kept.positions.data();
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
