// Teddy, a probe that lives in vector registers. Windows are dealt into buckets, and a bank of
// eight has one for each bit of a byte. A tap reads the text at a fixed offset from each position.
// A byte shuffle looks up a few bits of that byte in a small table and gives the buckets that allow
// them, for a whole vector of positions at once. A position passes if some bucket survives every
// tap.
//
// For example, put "foo" in bucket 0, and "bar" and "cow" in bucket 1, with three taps:
//
//   tap 0 gives   f: 01   b: 10   c: 10
//   tap 1 gives   o: 11   a: 10
//   tap 2 gives   o: 01   r: 10   w: 10
//
// At "foo" the taps give 01, 11 and 01, so bucket 0 survives. At "for" they give 01, 11 and 10, and
// nothing does. "car" passes too, though it is no window: the fuller a bucket, the more passes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "searchers/candidates.hpp"
#include "support/target.hpp"

namespace manymatch {

// What is looked up at each tap.
enum class TeddyGrade : uint8_t {
  equal,         // Nothing: there is one window, and its byte is compared.
  low,           // The byte's low bits.
  low_and_high,  // Its high bits too, which tell letters from rarer bytes.
  // Instead of those, its mean with the next tap's byte, which tells a bucket's windows apart. The
  // last tap has no next, and uses the high bits.
  low_and_mean,
};

struct TeddyShape {
  static constexpr uint32_t most_taps = 8;
  static constexpr uint32_t most_banks = 4;
  static constexpr uint32_t buckets_per_bank = 8;
  static constexpr uint32_t last_offset = 31;

  TeddyGrade grade;
  uint8_t taps;
  uint8_t banks = 1;
  std::array<uint8_t, most_taps> offsets{0, 1, 2, 3, 4, 5, 6, 7};  // Rising.

  constexpr uint32_t furthest_offset() const { return offsets[taps - 1]; }
  constexpr uint32_t lookups_per_tap() const { return grade > TeddyGrade::low ? 2 : 1; }

  // Each kernel adds to the library's size, so only the shapes that win somewhere have one.
  constexpr bool has_kernel() const {
    switch (grade) {
      case TeddyGrade::equal:
        return taps <= 4 && banks == 1;
      case TeddyGrade::low:
        return banks == 1 ? taps <= 6 : banks == 2 && taps == 6;
      case TeddyGrade::low_and_high:
        return taps <= 4 && banks != 3;
      default:
        return taps >= 2 && (banks == 1 || (banks == 2 && taps <= 5));
    }
  }

  // Estimated nanoseconds for a byte of text.
  double cost(Target target, bool is_ascii = true) const;
};

// The bits that one look-up sees: 4 with a 16-byte shuffle, 6 with VBMI's 64-byte one.
inline constexpr uint32_t narrow_shuffle_bits = 4;
inline constexpr uint32_t wide_shuffle_bits = 6;

constexpr uint32_t shuffle_bits(Target target) {
  return target == Target::avx512_vbmi ? wide_shuffle_bits : narrow_shuffle_bits;
}

struct alignas(cache_line) Teddy {
  // A probe reads whole steps of this many positions.
  static constexpr uint32_t step = 64;
  static constexpr uint32_t most_tables = 32;

  // Under TeddyGrade::equal, a tap's first table is full of its byte and the second of the bits to
  // set before comparing.
  static constexpr uint32_t table_index(uint32_t taps, uint32_t bank, uint32_t tap) {
    return 2 * (bank * taps + tap);
  }

  // Lists, in rising order, the positions from `from` on that pass, until it has a batch or has
  // reached `to`. Returns where it stopped, which may be less than a step past `to`. The last step
  // is moved back to end at `to`, so only the text's first step can read or list further.
  using Probe = uint32_t (*)(const Teddy& teddy, const uint8_t* text, uint32_t from, uint32_t to,
                             Candidates& candidates);
  Probe probe_for(Target target) const;
  void check() const;

  std::array<std::array<uint8_t, 1 << wide_shuffle_bits>, most_tables> wide;
  std::array<std::array<uint8_t, 1 << narrow_shuffle_bits>, most_tables> narrow;
  TeddyShape shape;
  bool is_ascii;                  // No other byte passes at any tap.
  std::array<uint8_t, 52> spare;  // A table is saved as it lies, so it has no unset padding.
};
static_assert(std::has_unique_object_representations_v<Teddy>);

using ByteFrequencies = std::array<float, 256>;

struct TeddyOrder {
  // One that ends before a tap allows any byte there.
  std::span<const std::string_view> windows;
  bool ignores_ascii_case;
  const ByteFrequencies& frequencies;  // As the text is expected to have them.
  Target target;
};

struct BuiltTeddy {
  Teddy teddy;
  double false_rate;  // The estimated share of positions that pass and hold no window.
};

BuiltTeddy build_teddy(const TeddyOrder& order, const TeddyShape& shape);

}  // namespace manymatch
