// The probe of teddy.hpp. Highway includes this once for each target.
#if defined(MANYMATCH_TEDDY_PROBE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_TEDDY_PROBE_INL
#undef MANYMATCH_TEDDY_PROBE_INL
#else
#define MANYMATCH_TEDDY_PROBE_INL
#endif

#include "searchers/step_list-inl.hpp"
#include "searchers/teddy/teddy.hpp"
#include "support/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

static_assert(step_bytes == Teddy::step);

#if HWY_TARGET == HWY_AVX3_DL
inline constexpr uint32_t lookup_bits = wide_shuffle_bits;
inline constexpr bool gains_from_ascii = false;

HWY_INLINE Bytes load_lookup(const Teddy& teddy, uint32_t index) {
  return hn::Load(bytes, teddy.wide[index].data());
}
template <bool IsAscii>
HWY_INLINE Bytes look_up(Bytes table, Bytes slots) {
  return Bytes{_mm512_permutexvar_epi8(slots.raw, table.raw)};
}
#else
inline constexpr uint32_t lookup_bits = narrow_shuffle_bits;
// x86's shuffle reads a slot's low bits by itself, but gives 0 if the top bit is set. That is the
// right answer if the windows are ASCII.
inline constexpr bool gains_from_ascii = HWY_ARCH_X86;

HWY_INLINE Bytes load_lookup(const Teddy& teddy, uint32_t index) {
  return hn::LoadDup128(bytes, teddy.narrow[index].data());
}
template <bool IsAscii>
HWY_INLINE Bytes look_up(Bytes table, Bytes slots) {
  if constexpr (IsAscii) return hn::TableLookupBytesOr0(table, slots);
  return look_up_nibbles(table, slots);
}
#endif

template <TeddyGrade Grade, uint32_t Taps, uint32_t Banks, bool IsAscii>
class TeddyFilter {
 public:
  HWY_INLINE TeddyFilter(const Teddy& teddy, const uint8_t* text) {
#pragma GCC unroll 32
    for (uint32_t table = 0; table < table_count; ++table) {
      tables_[table] = load_lookup(teddy, table);
    }
#pragma GCC unroll 8
    for (uint32_t tap = 0; tap < Taps; ++tap) taps_[tap] = text + teddy.shape.offsets[tap];
  }

  // Bit i is set if position at + i passes.
  HWY_INLINE uint64_t operator()(size_t at) const {
    if constexpr (Grade == TeddyGrade::equal) {
      return step_bits([&](uint32_t first)
                           HWY_ATTR { return is_zero(differing_bits(at + first)); });
    } else {
      return ~step_bits([&](uint32_t first)
                            HWY_ATTR { return is_zero(surviving_buckets(at + first)); });
    }
  }

  // Only in the cheapest shapes does listing steps take much of the time.
  static constexpr bool skips =
      Taps * Banks * (Grade > TeddyGrade::low ? 2 : 1) <= (Grade == TeddyGrade::low ? 3 : 4);

  HWY_INLINE bool passes_none(size_t at) const {
    if constexpr (Grade == TeddyGrade::equal) {
      Bytes least = differing_bits(at);
#pragma GCC unroll 8
      for (uint32_t first = byte_lanes; first < 2 * step_bytes; first += byte_lanes) {
        least = hn::Min(least, differing_bits(at + first));
      }
      return hn::AllFalse(bytes, is_zero(least));
    } else {
      Bytes any = hn::Zero(bytes);
#pragma GCC unroll 8
      for (uint32_t first = 0; first < 2 * step_bytes; first += byte_lanes) {
        any = hn::Or(any, surviving_buckets(at + first));
      }
      return hn::AllTrue(bytes, is_zero(any));
    }
  }

 private:
  static constexpr uint32_t table_count = Teddy::table_index(Taps, Banks, 0);
  static_assert(table_count <= Teddy::most_tables);

  HWY_INLINE static ByteMask is_zero(Bytes values) { return hn::Eq(values, hn::Zero(bytes)); }

  // AVX-512 joins logic into half as many instructions as it takes to compare and join the masks.
  HWY_INLINE Bytes differing_bits(size_t at) const {
    Bytes differing = hn::Zero(bytes);
#pragma GCC unroll 8
    for (uint32_t tap = 0; tap < Taps; ++tap) {
      const Bytes folded = hn::Or(hn::LoadU(bytes, taps_[tap] + at), tables_[2 * tap + 1]);
      differing = hn::Or(differing, hn::Xor(folded, tables_[2 * tap]));
    }
    return differing;
  }

  HWY_INLINE Bytes allowing_buckets(uint32_t bank, uint32_t tap, Bytes byte, Bytes next) const {
    const Bytes* const tables = tables_ + Teddy::table_index(Taps, bank, tap);
    const Bytes by_low = look_up<IsAscii>(tables[0], byte);
    if (Grade == TeddyGrade::low) return by_low;
    if (Grade == TeddyGrade::low_and_mean && tap + 1 < Taps) {
      return hn::And(by_low, look_up<IsAscii>(tables[1], hn::AverageRound(byte, next)));
    }
    return hn::And(by_low, look_up<false>(tables[1], shift_right_loosely<8 - lookup_bits>(byte)));
  }

  HWY_INLINE Bytes surviving_buckets(size_t at) const {
    Bytes buckets[Banks];
    Bytes byte = hn::Zero(bytes);
#pragma GCC unroll 8
    for (uint32_t done = 0; done < Taps; ++done) {
      const uint32_t tap = Taps - 1 - done;
      const Bytes next = byte;
      byte = hn::LoadU(bytes, taps_[tap] + at);
#pragma GCC unroll 4
      for (uint32_t bank = 0; bank < Banks; ++bank) {
        const Bytes allowing = allowing_buckets(bank, tap, byte, next);
        buckets[bank] = done == 0 ? allowing : hn::And(buckets[bank], allowing);
      }
    }
#pragma GCC unroll 4
    for (uint32_t bank = 1; bank < Banks; ++bank) buckets[0] = hn::Or(buckets[0], buckets[bank]);
    return buckets[0];
  }

  Bytes tables_[table_count];
  const uint8_t* taps_[Taps];
};

template <TeddyGrade Grade, uint32_t Taps, uint32_t Banks, bool IsAscii>
uint32_t probe_teddy(const Teddy& teddy, const uint8_t* text, uint32_t from, uint32_t to,
                     Candidates& candidates) {
  return list_candidates(TeddyFilter<Grade, Taps, Banks, IsAscii>(teddy, text), text, from, to,
                         candidates);
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
