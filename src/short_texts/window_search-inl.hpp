// Finds the literals that have windows. Highway includes this once for each target.
#if defined(MANYMATCH_WINDOW_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_WINDOW_SEARCH_INL
#undef MANYMATCH_WINDOW_SEARCH_INL
#else
#define MANYMATCH_WINDOW_SEARCH_INL
#endif

#include "searchers/step_list-inl.hpp"
#include "short_texts/probes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

// Positions that have passed a probe, up to 64 to a step.
struct PassedSteps {
  static constexpr size_t most_whole_steps = 32;
  // The last positions are tested a vector at a time.
  static constexpr size_t capacity = most_whole_steps + step_bytes / byte_lanes + 1;

  HWY_INLINE void add(size_t& count, size_t first, uint64_t passed) {
    firsts[count] = first;
    bits[count] = passed;
    count += passed != 0;
  }

  std::array<size_t, capacity> firsts;
  std::array<uint64_t, capacity> bits;
};

// Drops the positions whose windows lie within a run of one byte, unless they open it.
HWY_INLINE uint64_t outside_runs(const ShortText& text, size_t first, uint64_t passed) {
  const uint64_t pairs = passed & passed >> 1;
  if ((pairs & pairs >> 2) == 0) return passed;
  uint64_t inside = 0;
  for (uint32_t lane = 0; lane < step_bytes && passed >> lane != 0; lane += byte_lanes) {
    const size_t at = first + lane;
    const Bytes own = load_last(text, at);
    const Bytes before = at == 0 ? moved_up<1>(own) : load_last(text, at - 1);
    const auto change = [&](size_t offset)
                            HWY_ATTR { return hn::Xor(own, load_last(text, at + offset)); };
    const Bytes changes =
        hn::Or(hn::Or(hn::Xor(own, before), change(1)), hn::Or(change(2), change(3)));
    inside |= bits_of(hn::Eq(changes, hn::Zero(bytes))) << lane;
  }
  return passed & ~(inside & ~uint64_t{first == 0});
}

// Each stage is a loop of its own, so that only the last has branches that are hard to predict.
HWY_NOINLINE void compare_passed(const LiteralSet& set, const ShortText& text,
                                 const PassedSteps& steps, size_t count, Findings& findings) {
  const size_t base = steps.firsts[0];
  const bool must_see_runs = findings.wants_every_match() && set.runs_settled_from > 0;
  const uint64_t runs_from = must_see_runs ? UINT64_MAX : set.runs_settled_from;
  std::array<uint32_t, PassedSteps::capacity * step_bytes> offsets;
  uint32_t* end = offsets.data();
  for (size_t step = 0; step < count; ++step) {
    const size_t first = steps.firsts[step];
    const uint64_t unsettled = runs_from - std::min(runs_from, text.origin + first);
    uint64_t bits = steps.bits[step];
    if (unsettled < step_bytes)
      bits &= outside_runs(text, first, bits) | ((uint64_t{1} << unsettled) - 1);
    end = HWY_TARGET == HWY_AVX3_DL ? list_dense_bits(bits, first - base, end)
                                    : list_bits<4>(bits, first - base, end);
  }
  size_t kept = 0;
  for (const uint32_t offset : std::span(offsets.data(), end)) {
    offsets[kept] = offset;
    kept += set.windows.may_hold(text.word_at(base + offset));
  }
  for (const uint32_t offset : std::span(offsets.data(), kept)) {
    compare_literals(set, set.windows, text, base + offset, findings);
  }
}

template <class Probe>
HWY_INLINE void search_windows(const LiteralSet& set, const Probe& probe, const ShortText& text,
                               Findings& findings) {
  const ProbeKernel<Probe> kernel(probe);
  if (text.size < kernel.span) return;
  const size_t positions = text.size - kernel.span + 1;
  const uint8_t* const start = text.bytes;
  const auto passes_from = [&](size_t at) HWY_ATTR {
    return kernel.passes([&](size_t tap) HWY_ATTR { return hn::LoadU(bytes, start + at + tap); });
  };
  const auto step_at = [&](size_t at) HWY_ATTR {
    return step_bits([&](uint32_t lane) HWY_ATTR { return passes_from(at + lane); });
  };

  PassedSteps steps;
  size_t count = 0;
  if (positions < byte_lanes) {
    const ByteMask passed =
        kernel.passes([&](size_t tap) HWY_ATTR { return load_last(text, tap); });
    steps.add(count, kernel.window_offset, bits_of(passed) & ((uint64_t{1} << positions) - 1));
  } else {
    size_t at = 0;
    if constexpr (std::is_same_v<Probe, PairProbe>) {
      // After a step that passes nothing, a pair skips as far as nothing can pass.
      while (at + 5 * step_bytes <= positions) {
        const uint64_t passed = step_at(at);
        steps.add(count, at + kernel.window_offset, passed);
        at += step_bytes;
        if (count > 0 && (passed == 0 || count == PassedSteps::most_whole_steps)) {
          compare_passed(set, text, steps, std::exchange(count, 0), findings);
        }
        if (passed == 0) at = kernel.skip(text, at);
      }
      if (count > 0) compare_passed(set, text, steps, std::exchange(count, 0), findings);
    }
    for (;; count = 0) {
      const size_t stop = std::min(positions, at + PassedSteps::most_whole_steps * step_bytes);
      for (; at + step_bytes <= stop; at += step_bytes) {
        steps.add(count, at + kernel.window_offset, step_at(at));
      }
      if (stop == positions) break;
      if (count > 0) compare_passed(set, text, steps, count, findings);
    }
    // The last vector is moved back to end with the text.
    for (; at < positions; at += byte_lanes) {
      const size_t from = std::min(at, positions - byte_lanes);
      steps.add(count, at + kernel.window_offset, bits_of(passes_from(from)) >> (at - from));
    }
  }
  if (count > 0) compare_passed(set, text, steps, count, findings);
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
