// Compiles Teddy's probe for each target and shape, and picks one.
#include <utility>

#include "searchers/teddy/teddy.hpp"
#include "support/highway_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "searchers/teddy/teddy_simd.cpp"
#include <hwy/foreach_target.h>

#include "searchers/teddy/probe-inl.hpp"

#if HWY_TARGET != HWY_SCALAR
namespace manymatch::HWY_NAMESPACE {

inline constexpr uint32_t grades = 4;
inline constexpr uint32_t shape_count = grades * TeddyShape::most_taps * TeddyShape::most_banks;

constexpr uint32_t number_of(const TeddyShape& shape) {
  return static_cast<uint32_t>(shape.grade) +
         grades * (shape.taps - 1 + TeddyShape::most_taps * (shape.banks - 1));
}

// Without and with the shortcut for ASCII. More banks share the step that it would save.
template <uint32_t Number>
constexpr std::array<Teddy::Probe, 2> probes_numbered() {
  constexpr TeddyShape shape{static_cast<TeddyGrade>(Number % grades),
                             Number / grades % TeddyShape::most_taps + 1,
                             Number / grades / TeddyShape::most_taps + 1};
  static_assert(number_of(shape) == Number);
  if constexpr (shape.has_kernel()) {
    constexpr bool gains = gains_from_ascii && shape.grade != TeddyGrade::equal && shape.banks == 1;
    return {probe_teddy<shape.grade, shape.taps, shape.banks, false>,
            probe_teddy<shape.grade, shape.taps, shape.banks, gains>};
  }
  return {};
}

template <uint32_t... Numbers>
constexpr auto list_probes(std::integer_sequence<uint32_t, Numbers...> /*numbers*/) {
  return std::array{probes_numbered<Numbers>()...};
}

Teddy::Probe choose_teddy_probe(const Teddy& teddy) {
  static constexpr auto probes = list_probes(std::make_integer_sequence<uint32_t, shape_count>());
  return probes[number_of(teddy.shape)][teddy.is_ascii];
}

}  // namespace manymatch::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace manymatch {
namespace {

bool passes_teddy(const Teddy& teddy, const uint8_t* text) {
  const TeddyShape& shape = teddy.shape;
  constexpr uint32_t slots = 1 << wide_shuffle_bits;
  for (uint32_t bank = 0; bank < shape.banks; ++bank) {
    uint32_t buckets = 0xFF;
    for (uint32_t tap = 0; tap < shape.taps && buckets != 0; ++tap) {
      const auto* const tables = &teddy.wide[Teddy::table_index(shape.taps, bank, tap)];
      const uint32_t byte = text[shape.offsets[tap]];
      if (shape.grade == TeddyGrade::equal) {
        buckets *= (byte | tables[1][0]) == tables[0][0];
      } else if (shape.grade == TeddyGrade::low_and_mean && tap + 1 < shape.taps) {
        const uint32_t mean = (byte + text[shape.offsets[tap + 1]] + 1) / 2;
        buckets &= tables[0][byte % slots] & tables[1][mean % slots];
      } else {
        buckets &= tables[0][byte % slots] & tables[1][byte >> (8 - wide_shuffle_bits)];
      }
    }
    if (buckets != 0) return true;
  }
  return false;
}

uint32_t probe_byte_by_byte(const Teddy& teddy, const uint8_t* text, uint32_t from, uint32_t to,
                            Candidates& candidates) {
  uint32_t size = 0;
  for (; from < to && size < Candidates::batch_size; ++from) {
    candidates.positions[size] = from;
    size += passes_teddy(teddy, text + from);
  }
  candidates.size = size;
  return from;
}

Teddy::Probe choose_portable_teddy_probe(const Teddy& /*teddy*/) { return probe_byte_by_byte; }

}  // namespace

Teddy::Probe Teddy::probe_for(Target target) const {
  static constexpr auto choosers =
      MANYMATCH_KERNELS(choose_portable_teddy_probe, choose_teddy_probe);
  return kernel_for(target, choosers)(*this);
}

}  // namespace manymatch
#endif
