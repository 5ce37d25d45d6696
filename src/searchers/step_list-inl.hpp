// Turns a probe's bits, a word for each step of 64 bytes, into candidates. Highway includes this
// once for each target.
#if defined(MANYMATCH_STEP_LIST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_STEP_LIST_INL
#undef MANYMATCH_STEP_LIST_INL
#else
#define MANYMATCH_STEP_LIST_INL
#endif

#include <algorithm>

#include "searchers/candidates.hpp"
#include "support/bytes-inl.hpp"
#include "support/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

// Whether a step finds a candidate is too close to a coin toss to branch on, so those that do are
// listed first.
struct StepList {
  static constexpr uint32_t capacity = 32;

  std::array<uint64_t, capacity> bits;
  std::array<uint32_t, capacity> starts;
};

// As list_bits(), but with few branches however many bits are set.
HWY_INLINE uint32_t* list_dense_bits(uint64_t bits, uint32_t first, uint32_t* out) {
#if HWY_TARGET == HWY_AVX3_DL
  // One instruction packs the places of all 64 as bytes, and a vector of words holds most steps'.
  __m512i places = _mm512_maskz_compress_epi8(bits, hn::Iota(bytes, 0).raw);
  uint32_t* const end = out + std::popcount(bits);
  do {
    const Words widened{
        _mm512_maskz_cvtepu8_epi32(0xFFFF, _mm512_maskz_extracti32x4_epi32(0xF, places, 0))};
    hn::StoreU(hn::Add(widened, hn::Set(words, first)), words, out);
    places = _mm512_maskz_alignr_epi32(0xFFFF, places, places, 4);
  } while ((out += word_lanes) < end);
  return end;
#else
  Words positions = hn::Add(hn::Iota(words, 0), hn::Set(words, first));
#pragma GCC unroll 16
  for (uint32_t done = 0; done < step_bytes; done += word_lanes) {
    const auto chosen = static_cast<LaneSet>(bits >> done & ((1U << word_lanes) - 1));
    hn::StoreU(pack(positions, chosen), words, out);
    out += std::popcount(chosen);
    positions = hn::Add(positions, hn::Set(words, word_lanes));
  }
  return out;
#endif
}

// Keeps the first bit of each line, and returns how many steps still have one. Subtracting a line's
// first bit borrows as far as its first candidate, or else its end.
HWY_INLINE size_t keep_first_in_lines(StepList& list, size_t steps, const uint8_t* text,
                                      uint32_t last_step, uint8_t terminator) {
  size_t kept = 0;
  uint32_t next_start = 0;
  uint64_t is_open = 1;  // The line that runs into the step has had no candidate.
  for (size_t step = 0; step < steps; ++step) {
    const uint32_t start = list.starts[step];
    const uint32_t at = std::min(start, last_step);
    const uint64_t ends =
        step_bits([&](uint32_t first) HWY_ATTR {
          return hn::Eq(hn::LoadU(bytes, text + at + first), hn::Set(bytes, terminator));
        }) >>
        (start - at);
    // A line may have ended in the steps that were not listed.
    const uint64_t line_starts = ends << 1 | is_open | uint64_t{start != next_start};
    const uint64_t stops = list.bits[step] | ends;
    const uint64_t firsts = list.bits[step] & ~(stops - line_starts);
    is_open = ends >> 63 | uint64_t{stops < line_starts};
    next_start = start + step_bytes;
    list.bits[kept] = firsts;
    list.starts[kept] = start;
    kept += firsts != 0;
  }
  return kept;
}

// Appends the positions of the first `steps`, in the way that suits how many there are.
[[gnu::noinline]] inline void add_positions(StepList& list, size_t steps, const uint8_t* text,
                                            uint32_t last_step, Candidates& candidates) {
  if (candidates.one_between)
    steps = keep_first_in_lines(list, steps, text, last_step, *candidates.one_between);
  size_t count = 0;
  for (size_t step = 0; step < steps; ++step) count += std::popcount(list.bits[step]);
  uint32_t* out = candidates.positions.data() + candidates.size;
  candidates.size += count;
  const auto add_each = [&](const auto& add) HWY_ATTR {
    for (size_t step = 0; step < steps; ++step) out = add(list.bits[step], list.starts[step], out);
  };
  constexpr bool packs_in_one_step = HWY_TARGET == HWY_AVX3_DL;
  if (!packs_in_one_step && 4 * count <= 5 * steps)
    return add_each([](auto... of) HWY_ATTR { return list_bits<2>(of...); });
  if (!packs_in_one_step && 2 * count <= 5 * steps)
    return add_each([](auto... of) HWY_ATTR { return list_bits<4>(of...); });
  add_each([](auto... of) HWY_ATTR { return list_dense_bits(of...); });
}

// probe(at) gives the bits of the step at `at`. One that `skips` also has passes_none(at), for two
// steps. The rest is as for Teddy::Probe.
template <class Probe>
HWY_INLINE uint32_t list_candidates(const Probe& probe, const uint8_t* text, size_t from, size_t to,
                                    Candidates& candidates) {
  // A skip ends in a mispredicted branch, which only this many empty steps make up for.
  constexpr size_t steps_before_skipping = StepList::capacity;
  const size_t last_step = std::max<size_t>(to, step_bytes) - step_bytes;
  candidates.size = 0;
  StepList list;
  for (size_t listed = 0; from < to && candidates.size < Candidates::batch_size;) {
    if constexpr (Probe::skips) {
      for (; listed == 0 && from + step_bytes <= last_step && probe.passes_none(from);
           from += 2 * step_bytes) {
        prefetch_text<2 * step_bytes>(text + from);
      }
    }
    const size_t run_end =
        Probe::skips ? std::min(to, from + steps_before_skipping * step_bytes) : to;
    for (listed = 0; from < run_end && listed < StepList::capacity; from += step_bytes) {
      const size_t at = std::min(from, last_step);
      prefetch_text<step_bytes>(text + at);
      const uint64_t bits = probe(at) >> (from - at);
      list.bits[listed] = bits;
      list.starts[listed] = from;
      listed += bits != 0;
    }
    if (listed > 0) add_positions(list, listed, text, last_step, candidates);
  }
  return from;
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
