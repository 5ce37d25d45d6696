// Finds patterns that may differ from the text in up to K bytes, or that hold IUPAC's codes.
//
// Each byte has a short code, so that a window of the text fits in one word: 32 bases of 2 bits, or
// 16 other bytes of 4. Deal the window's columns into P pieces. K mismatches spoil at most K of
// them, so some P - K pieces are intact, and each choice of that many is a seed. With K = 1, P = 2:
//
//   pattern   G A T T A C
//   seed 1    G . T . A .
//   seed 2    . A . T . C
//   text      G A C T A C    The mismatch spoils seed 1, and seed 2 finds the pattern.
//
// At each position each seed is hashed and tested against a bitmap. The few that pass lead to a
// bucket of packed patterns, which an XOR compares with the whole window. Bytes may share a code,
// so count_mismatches() has the last word. One finder serves patterns of like length; a set has
// several.
#pragma once

#include <array>
#include <vector>

#include "finders/finder_traits.hpp"
#include "index/set_source.hpp"

namespace manymatch {

// How a window of bytes becomes a word. Its last byte has the lowest bits.
struct WindowCodes {
  std::array<uint8_t, 256> of_byte;
  uint32_t bits;  // 2 or 4.

  uint64_t append(uint64_t window, uint8_t byte) const { return window << bits | of_byte[byte]; }

  // One bit for each column of the word that is not 0, in an order of its own.
  uint32_t columns_set(uint64_t word) const {
    word |= word >> (bits - 2);
    word = (word | word >> 1) & (bits == 2 ? 0x5555555555555555 : 0x1111111111111111);
    return static_cast<uint32_t>(word | word >> 31);
  }
};

struct PackedPattern {
  uint64_t window;
  uint32_t compared;  // The columns that stand for one code, as columns_set() has them.
  uint32_t pattern;
};

struct SeedFinder {
  // The bitmap has this many bits to a bucket, and a bucket about one pattern.
  static constexpr uint32_t bits_per_bucket = 16;

  WindowCodes codes;
  uint32_t mismatches;
  uint32_t window_begin;  // Where the window lies in each pattern.
  uint32_t window_end;
  uint32_t shortest;
  uint32_t longest;
  Placement placement;    // It allows all that any of its patterns' does.
  Table<uint64_t> seeds;  // Each has ones in the columns that it ignores.
  uint32_t hash_shift;
  Table<uint64_t> bitmap;
  Table<uint32_t> bucket_starts;
  Table<PackedPattern> bucketed;

  // `key` is a window, ORed with a seed.
  static uint32_t bit_of(uint64_t key, uint32_t hash_shift) {
    return static_cast<uint32_t>(key * 0x9E3779B97F4A7C15 >> hash_shift);
  }

  FinderTraits traits() const { return {"seeds", longest, false}; }
  std::unique_ptr<Cursor> make_cursor() const;

  static auto fields(auto& self) {
    return std::tie(self.codes, self.mismatches, self.window_begin, self.window_end, self.shortest,
                    self.longest, self.placement, self.seeds, self.hash_shift, self.bitmap,
                    self.bucket_starts, self.bucketed);
  }
};

// `patterns` are the source's entries, each followed by its other strand if the rules say so.
// Throws as check_seed_source() does.
std::vector<SeedFinder> build_seed_finders(const SetSource& source, const PackedStrings& patterns);

}  // namespace manymatch
