// Keys are what engines search for: the distinct patterns after case folding, numbered in byte
// order. All keys that occur at one position are prefixes of the longest, so each key links to
// the next shorter one. That chain lets one number stand for every match at a position, and of
// two keys found there the longer has the higher number.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "keys/packed_strings.hpp"
#include "support/bytes.hpp"

namespace manymatch {

inline constexpr uint32_t no_key = UINT32_MAX;
inline constexpr uint32_t no_pattern = UINT32_MAX;

// Half a cache line holds all that is needed to verify a short key and report its matches.
struct alignas(32) Key {
  static constexpr uint32_t head_bytes = 16;

  // The bytes, padded with zeros. A longer key has its first eight, and then where all of them are.
  std::array<uint64_t, 2> head;
  uint32_t length;
  uint32_t pattern;     // The lowest index of a pattern with this spelling.
  uint32_t shorter;     // The longest key that is a proper prefix of this one, or no_key.
  uint32_t chain_size;  // The patterns that this key and the shorter ones stand for.
};

struct KeyTable {
  Table<Key> keys;
  PackedStrings spellings;         // By pattern index.
  Table<uint32_t> next_duplicate;  // By pattern index; empty if all patterns are distinct.
  Table<uint32_t> earliest;        // The key in each chain with the lowest pattern index.
  uint32_t shortest = 0;
  uint32_t longest = 0;
  uint64_t total_bytes = 0;
  bool is_flat = true;  // No key is a prefix of another, or stands for several patterns.
  bool ignores_ascii_case = false;  // Spellings are lower case, and text is read as if it were.

  uint32_t size() const { return static_cast<uint32_t>(keys.size()); }
  const Key& operator[](uint32_t key) const { return keys[key]; }
  bool has_duplicates() const { return !next_duplicate.empty(); }

  std::string_view spelling(uint32_t key) const {
    const Key& found = keys[key];
    if (found.length > Key::head_bytes) return {&spellings.bytes[found.head[1]], found.length};
    return {reinterpret_cast<const char*>(found.head.data()), found.length};
  }

  // The number of patterns with this key's spelling.
  uint32_t copies(uint32_t key) const {
    const Key& found = keys[key];
    return found.chain_size - (found.shorter == no_key ? 0 : keys[found.shorter].chain_size);
  }

  // Visits the indices of the patterns with this key's spelling, in rising order.
  void for_each_pattern(const Key& key, const auto& visit) const {
    uint32_t pattern = key.pattern;
    do {
      visit(pattern);
    } while (has_duplicates() && (pattern = next_duplicate[pattern]) != no_pattern);
  }

  // Requires that it is what build_key_table() makes of its spellings.
  void check(unsigned threads) const;

  static auto fields(auto& self) {
    return std::tie(self.keys, self.spellings, self.next_duplicate, self.earliest, self.shortest,
                    self.longest, self.total_bytes, self.is_flat, self.ignores_ascii_case);
  }
};

// `spellings` are the patterns, already folded.
KeyTable build_key_table(PackedStrings spellings, bool ignores_ascii_case, unsigned threads);

}  // namespace manymatch
