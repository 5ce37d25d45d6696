// Lists the windows that pass the sieve of sieve.hpp. Highway includes this once for each target.
#if defined(MANYMATCH_SIEVE_PROBE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_SIEVE_PROBE_INL
#undef MANYMATCH_SIEVE_PROBE_INL
#else
#define MANYMATCH_SIEVE_PROBE_INL
#endif

#include "searchers/filter/probe.hpp"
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

inline uint32_t list_sieved(const FilterGroup& group, const Sieve& sieve, bool seeks_starts,
                            const uint8_t* text, uint32_t from, uint32_t to,
                            Candidates& candidates) {
  return seeks_starts ? list_candidates(SieveSteps<true>(group.shape, sieve, text), text, from, to,
                                        candidates)
                      : list_candidates(SieveSteps<false>(group.shape, sieve, text), text, from, to,
                                        candidates);
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
