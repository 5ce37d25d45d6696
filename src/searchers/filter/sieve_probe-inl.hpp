// The Bloom probe behind the sieve of sieve.hpp. Highway includes this once for each target.
#if defined(MANYMATCH_SIEVE_PROBE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_SIEVE_PROBE_INL
#undef MANYMATCH_SIEVE_PROBE_INL
#else
#define MANYMATCH_SIEVE_PROBE_INL
#endif

#include "searchers/filter/bloom_probe-inl.hpp"
#include "searchers/step_list-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

// A bit for each byte of the step that is not in the set.
HWY_INLINE uint64_t outsiders(const NibbleSet& set, const uint8_t* text) {
  const Bytes by_low = hn::LoadDup128(bytes, set.by_low.data());
  const Bytes by_high = hn::LoadDup128(bytes, set.by_high.data());
  return step_bits([&](uint32_t first) HWY_ATTR {
    const Bytes byte = hn::LoadU(bytes, text + first);
    const Bytes shared = hn::And(look_up_nibbles(by_low, byte),
                                 look_up_nibbles(by_high, shift_right_loosely<4>(byte)));
    return hn::Eq(shared, hn::Zero(bytes));
  });
}

template <bool SeeksStarts>
class SieveSteps {
 public:
  static constexpr bool skips = false;

  HWY_INLINE SieveSteps(const GroupShape& shape, const Sieve& sieve, const uint8_t* text)
      : sieve_(sieve),
        text_(text),
        stride_(shape.stride),
        grid_(UINT64_MAX / ((1U << stride_) - 1)) {
    uint32_t covered = 1;
    for (uint32_t& shift : shifts_) covered += shift = std::min(covered, shape.width - covered);
  }

  HWY_INLINE uint64_t operator()(size_t at) const {
    if constexpr (SeeksStarts) {
      return (outsiders(sieve_.never_after, text_ + at - 1) | uint64_t{at == 0}) &
             ~outsiders(sieve_.alphabet, text_ + at);
    }
    // A window may reach into the next step, so each half is given the 32 bytes after it.
    constexpr uint32_t half = step_bytes / 2;
    uint64_t first = outsiders(sieve_.alphabet, text_ + at);
    uint64_t second = outsiders(sieve_.alphabet, text_ + at + half);
#pragma GCC unroll 4
    for (const uint32_t shift : shifts_) {
      first |= first >> shift;
      second |= second >> shift;
    }
    const uint64_t spoiled = (first & UINT32_MAX) | second << half;
    return ~spoiled & grid_ << ((sieve_.grid_origin - at) & (stride_ - 1));
  }

 private:
  Sieve sieve_;
  const uint8_t* text_;
  uint32_t stride_;
  uint64_t grid_;
  // They spread a byte's bit over the windows that hold it, by doubling.
  std::array<uint32_t, std::bit_width(max_window_width - 1)> shifts_{};
};

inline void keep_those_in_bloom(const FilterGroup& group, const uint8_t* text,
                                Candidates& candidates) {
  uint32_t* const positions = candidates.positions.data();
  const size_t size = candidates.size;
  hn::StoreU(hn::Zero(words), words, positions + size);
  const Words index_shift = hn::Set(words, 32 - group.shape.bloom_index_bits);
  size_t kept = 0;
  for (size_t first = 0; first < size; first += word_lanes) {
    const auto quarters = gather_rows<1>(text, positions + first);
    Words hash = hn::Zero(words);
#pragma GCC unroll 4
    for (size_t i = 0; i < quarters.size(); ++i) {
      const Words part =
          hn::And(quarters[i], hn::Set(words, bloom::quarter_of(group.window_mask, i)));
      hash = hn::Add(hash, hn::Mul(part, hn::Set(words, bloom::multipliers[i])));
    }
    HWY_ALIGN std::array<uint32_t, word_lanes> indices;
    hn::Store(hn::Shr(hash, index_shift), words, indices.data());
    const Words missing = hn::AndNot(gather(group.bloom.data(), indices.data()), word_bits(hash));
    const LaneSet passes = lanes_of(hn::Eq(missing, hn::Zero(words))) &
                           ((1U << std::min<size_t>(size - first, word_lanes)) - 1);
    hn::StoreU(pack(hn::LoadU(words, positions + first), passes), words, positions + kept);
    kept += std::popcount(passes);
  }
  candidates.size = kept;
}

inline Sieved probe_sieved(const FilterGroup& group, const Sieve& sieve, bool seeks_starts,
                           const uint8_t* text, uint32_t from, uint32_t to,
                           Candidates& candidates) {
  const uint32_t reached =
      seeks_starts
          ? list_candidates(SieveSteps<true>(group.shape, sieve, text), text, from, to, candidates)
          : list_candidates(SieveSteps<false>(group.shape, sieve, text), text, from, to,
                            candidates);
  const uint32_t windows = candidates.size;
  keep_those_in_bloom(group, text, candidates);
  return {reached, windows};
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
