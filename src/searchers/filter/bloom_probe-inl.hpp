// The Bloom probe, a vector of windows at a time. Highway includes this once for each target.
#if defined(MANYMATCH_BLOOM_PROBE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_BLOOM_PROBE_INL
#undef MANYMATCH_BLOOM_PROBE_INL
#else
#define MANYMATCH_BLOOM_PROBE_INL
#endif

#include "searchers/filter/bloom.hpp"
#include "searchers/filter/probe.hpp"
#include "searchers/step_list-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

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

HWY_INLINE Words mix_hash(Words hash) {
  return hn::ShiftRight<bloom::bit_shift>(hn::Mul(hash, hn::Set(words, bloom::bit_multiplier)));
}

// The lanes whose word has all of bloom::word_bits(), given the mixed hash with the edge in it.
HWY_INLINE LaneSet lanes_with_bits(Words word, Words mixed) {
  const auto places = hn::BitCast(bytes, hn::And(mixed, hn::Set(words, 0x07070707)));
  const auto bits = hn::BitCast(bytes, hn::Set(hn::ScalableTag<uint64_t>(), 0x8040201008040201));
  const Words wanted = hn::BitCast(words, hn::TableLookupBytes(bits, places));
  return lanes_of(hn::Eq(hn::AndNot(word, wanted), hn::Zero(words)));
}

// A step loads the text in lanes that are `spacing` apart. Strides under that take several
// interleaved rounds, which need no shuffle at all. Windows are numbered in the order in which they
// are tested, so that each gives one bit, and only those that pass are turned into positions.
template <uint32_t Stride, uint32_t Quarters, bool IsPaired, bool Gathers>
class BloomProbe {
 public:
  HWY_INLINE explicit BloomProbe(const FilterGroup& group)
      : words_(group.bloom.data()),
        mask_(group.hashed_mask),
        index_shift_(hn::Set(words, 32 - group.shape.bloom_index_bits)),
        second_edge_(Stride + group.shape.width - bloom::edge_width) {}

  HWY_INLINE uint32_t list(const uint8_t* text, uint32_t from, uint32_t to,
                           Candidates& candidates) {
    const uint8_t* const first = text + from;
    const uint8_t* const end = text + to;
    const uint8_t* at = first;
    candidates.size = 0;
    while (at < end && candidates.size < Candidates::batch_size) {
      StepList list;
      size_t listed = 0;
      while (at < end && listed + run_windows / 64 <= StepList::capacity) {
        const uint8_t* const run_end = at + std::min<size_t>(end - at, run_windows * Stride);
        if constexpr (!Gathers) aim_run(at, run_end);
        for (size_t read = 0; at < run_end;) {
          list.starts[listed] = (at - first) / Stride;
          list.bits[listed] = test_64_windows(at, run_end, read);
          listed += list.bits[listed] != 0;
        }
      }
      if (listed > 0) add_positions(list, listed, nullptr, 0, candidates);
    }
    for (size_t done = 0; done < candidates.size; done += word_lanes) {
      uint32_t* const numbers = &candidates.positions[done];
      hn::StoreU(hn::Add(offsets_of(hn::LoadU(words, numbers)), hn::Set(words, from)), words,
                 numbers);
    }
    return at - text;
  }

 private:
  static constexpr uint32_t windows_per_read = IsPaired ? 2 : 1;
  static constexpr uint32_t spacing = std::max(windows_per_read * Stride, 4U);
  static constexpr uint32_t step = spacing * word_lanes;
  static constexpr uint32_t step_windows = step / Stride;
  static constexpr uint32_t run_reads = 256;
  static constexpr uint32_t run_windows = windows_per_read * run_reads;
  static_assert(step <= probe_overshoot);

  HWY_INLINE Words hash_at(const uint8_t* window) const {
    return hash_windows<spacing, Quarters>(window + (IsPaired ? Stride : 0), mask_);
  }

  // Without a gather instruction, indices pass through memory. Hashing a run of them first lets
  // more of the reads overlap.
  HWY_INLINE void aim_run(const uint8_t* at, const uint8_t* end) {
    for (size_t read = 0; at < end; at += step) {
#pragma GCC unroll 4
      for (uint32_t round = 0; round < spacing;
           round += windows_per_read * Stride, read += word_lanes) {
        const Words hash = hash_at(at + round);
        hn::Store(hn::Shr(hash, index_shift_), words, &indices_[read]);
        hn::Store(mix_hash(hash), words, &mixed_[read]);
      }
    }
  }

  // A bit for each window of one round, or of two if they are paired.
  HWY_INLINE uint64_t test_round(const uint8_t* window, size_t read) const {
    Words word;
    Words mixed;
    if constexpr (Gathers) {
      const Words hash = hash_at(window);
      word = hn::GatherIndex(words, words_, as_indices(hn::Shr(hash, index_shift_)));
      mixed = mix_hash(hash);
    } else {
      word = gather(words_, &indices_[read]);
      mixed = hn::Load(words, &mixed_[read]);
    }
    if constexpr (!IsPaired) return lanes_with_bits(word, mixed);
    const auto passing = [&](const uint8_t* edge) HWY_ATTR -> uint64_t {
      return lanes_with_bits(word, hn::Xor(mixed, load_quarters<spacing, 0>(edge)));
    };
    return passing(window) | passing(window + second_edge_) << word_lanes;
  }

  // Moves `at` and `read` past them. It stops at the first step that reaches the end.
  HWY_INLINE uint64_t test_64_windows(const uint8_t*& at, const uint8_t* end, size_t& read) const {
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (uint32_t done = 0; done < 64; done += step_windows) {
      prefetch_text<step>(at);
#pragma GCC unroll 4
      for (uint32_t round = 0; round < spacing;
           round += windows_per_read * Stride, read += word_lanes) {
        bits |= test_round(at + round, read) << (done + round / Stride * word_lanes);
      }
      if ((at += step) >= end) break;
    }
    return bits;
  }

  HWY_INLINE static Words offsets_of(Words numbers) {
    const auto bits_under = [&](uint32_t limit)
                                HWY_ATTR { return hn::And(numbers, hn::Set(words, limit - 1)); };
    const Words rounds = hn::ShiftRight<std::countr_zero(word_lanes)>(bits_under(step_windows));
    const Words steps_and_rounds = hn::Add(hn::Sub(numbers, bits_under(step_windows)), rounds);
    return hn::Add(hn::ShiftLeft<std::countr_zero(Stride)>(steps_and_rounds),
                   hn::ShiftLeft<std::countr_zero(spacing)>(bits_under(word_lanes)));
  }

  const uint32_t* words_;
  WindowMask mask_;
  Words index_shift_;
  size_t second_edge_;  // From the first window's start.
  alignas(cache_line) std::array<uint32_t, run_reads> indices_;
  alignas(cache_line) std::array<uint32_t, run_reads> mixed_;
};

template <uint32_t Stride, uint32_t Quarters, bool IsPaired, bool Gathers>
uint32_t probe_bloom(const FilterGroup& group, const uint8_t* text, uint32_t from, uint32_t to,
                     Candidates& candidates) {
  return BloomProbe<Stride, Quarters, IsPaired, Gathers>(group).list(text, from, to, candidates);
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
