// The kernels of probes.hpp. Highway includes this once for each target.
#if defined(MANYMATCH_PROBES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_PROBES_INL
#undef MANYMATCH_PROBES_INL
#else
#define MANYMATCH_PROBES_INL
#endif

#include "short_texts/text_loads-inl.hpp"
#include "support/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

// A kernel tests a vector of positions, where load(n) gives the bytes that lie n after each. A
// position needs `span` bytes of text, and stands for a window that lies `window_offset` after it.
template <class Probe>
class ProbeKernel;

template <>
class ProbeKernel<PairProbe> {
 public:
  HWY_INLINE explicit ProbeKernel(const PairProbe& probe)
      : span(probe.length), window_offset(probe.window_offset), probe_(probe) {}

  template <class Load>
  HWY_INLINE ByteMask passes(const Load& load) const {
    const auto is_equal = [&](size_t tap) HWY_ATTR {
      return hn::Eq(hn::And(load(probe_.offsets[tap]), in_every_word(probe_.masks[tap])),
                    in_every_word(probe_.values[tap]));
    };
    return hn::And(is_equal(0), is_equal(1));
  }

  // A position from `at` on, before which none passes. It is at least a step into the text. Two
  // loads that cross cache lines take twice as long as this one aligned load and a shift of its
  // bits.
  HWY_INLINE size_t skip(const ShortText& text, size_t at) const {
    const uint32_t distance = probe_.offsets[1] - probe_.offsets[0];
    const Bytes mask = in_every_word(probe_.masks[0] & probe_.masks[1]);
    const Bytes earlier = hn::And(in_every_word(probe_.values[0]), mask);
    const Bytes later = hn::And(in_every_word(probe_.values[1]), mask);
    const uint8_t* step = text.bytes + at + probe_.offsets[0];
    step -= reinterpret_cast<uintptr_t>(step) % step_bytes;
    const uint8_t* const last_step = text.bytes + text.size - step_bytes;
    for (uint64_t carried = 0; step <= last_step; step += step_bytes) {
      prefetch(step + 16 * cache_line);
      const auto bits_equal_to = [&](Bytes value) HWY_ATTR {
        return step_bits([&](uint32_t lane) HWY_ATTR {
          return hn::Eq(hn::And(hn::Load(bytes, step + lane), mask), value);
        });
      };
      const uint64_t earlier_bits = bits_equal_to(earlier);
      if (((earlier_bits << distance | carried) & bits_equal_to(later)) != 0) break;
      carried = earlier_bits >> (step_bytes - distance);
    }
    return std::max<size_t>(step - text.bytes, at + probe_.offsets[1]) - probe_.offsets[1];
  }

  const size_t span;
  const size_t window_offset;

 private:
  const PairProbe probe_;
};

template <bool SeesHighBits>
class ProbeKernel<TeddyProbe<SeesHighBits>> {
 public:
  static constexpr size_t span = window_bytes;
  static constexpr size_t window_offset = 0;

  HWY_INLINE explicit ProbeKernel(const TeddyProbe<SeesHighBits>& probe) {
#pragma GCC unroll 4
    for (uint32_t tap = 0; tap < window_bytes; ++tap) {
#if HWY_TARGET == HWY_AVX3_DL
      low_[tap] = hn::LoadU(bytes, probe.by_six_bits[tap].data());
#else
      low_[tap] = hn::LoadDup128(bytes, probe.by_low[tap].data());
      high_[tap] = hn::LoadDup128(bytes, probe.by_high[tap].data());
#endif
    }
  }

  template <class Load>
  HWY_INLINE ByteMask passes(const Load& load) const {
    const Bytes front = hn::And(buckets_with(0, load(0)), buckets_with(1, load(1)));
    const Bytes back = hn::And(buckets_with(2, load(2)), buckets_with(3, load(3)));
    return hn::Ne(hn::And(front, back), hn::Zero(bytes));
  }

 private:
  HWY_INLINE Bytes buckets_with(uint32_t tap, Bytes text) const {
#if HWY_TARGET == HWY_AVX3_DL
    return Bytes{_mm512_permutexvar_epi8(text.raw, low_[tap].raw)};
#else
    if constexpr (!SeesHighBits) return look_up_nibbles(low_[tap], text);
    return hn::And(look_up_nibbles(low_[tap], text),
                   look_up_nibbles(high_[tap], shift_right_loosely<4>(text)));
#endif
  }

  Bytes low_[window_bytes];
  [[maybe_unused]] Bytes high_[window_bytes];
};

template <>
class ProbeKernel<BloomProbe> {
 public:
  static constexpr size_t span = window_bytes;
  static constexpr size_t window_offset = 0;

  HWY_INLINE explicit ProbeKernel(const BloomProbe& probe)
      : cells_(probe.cells.data()), shift_(static_cast<int>(probe.shift)) {}

  // A word covers four positions. The cell of the first two is read into its low half, and that of
  // the other two into its high half.
  template <class Load>
  HWY_INLINE ByteMask passes(const Load& load) const {
    const Bytes second = load(1);
    const Bytes fourth = load(3);
    const Bytes held =
        hn::BitCast(bytes, hn::OddEven(read(cells_, fourth), read(cells_ + 1, second)));
    const auto bits = [](const auto& table, Bytes slots) HWY_ATTR {
      return look_up_nibbles(hn::LoadDup128(bytes, table.data()), slots);
    };
    const Bytes wanted = hn::Or(bits(BloomProbe::outer_bits, hn::Add(load(0), fourth)),
                                bits(BloomProbe::inner_bits, hn::Xor(second, load(2))));
    return hn::Eq(hn::AndNot(held, wanted), hn::Zero(bytes));
  }

 private:
  HWY_INLINE hn::Vec<hn::ScalableTag<uint16_t>> read(const uint16_t* cells, Bytes shared) const {
    const Words kept = hn::And(hn::BitCast(words, shared), hn::Set(words, BloomProbe::shared_mask));
    const Words hashes = hn::Mul(kept, hn::Set(words, BloomProbe::multiplier));
    HWY_ALIGN std::array<uint32_t, word_lanes> indices;
    const Words slots = hn::ShiftRightSame(hashes, shift_);
    if constexpr (word_lanes > 8) {
      // A load from the upper half of a recent 64-byte store has to wait for the cache.
      constexpr hn::Half<decltype(words)> half;
      hn::Store(hn::LowerHalf(half, slots), half, indices.data());
      hn::Store(hn::UpperHalf(half, slots), half, indices.data() + word_lanes / 2);
    } else {
      hn::Store(slots, words, indices.data());
    }
    // The compiler would otherwise take each index out of its register, at twice the cost.
    asm("" : "+m"(indices));
    return hn::BitCast(hn::ScalableTag<uint16_t>(), gather(cells, indices.data()));
  }

  const uint16_t* cells_;
  int shift_;
};

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
