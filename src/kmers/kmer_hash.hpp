// What building and searching a KmerTable must agree on. All of it ignores ASCII case, and takes
// U for T.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "support/bytes.hpp"

namespace manymatch::kmers {

// One bit of a letter is its case, and another tells U from T. Without both, A, C, G and T still
// differ.
inline uint64_t mix(uint64_t hash, uint64_t word) {
  __extension__ using Wide = unsigned __int128;
  const Wide product = Wide{hash ^ (word | in_every_byte(0x21))} * 0x9E3779B97F4A7C15;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

inline uint64_t hash_of(std::string_view bases) {
  uint64_t hash = 0;
  uint64_t last = 0;
  if (bases.size() < 8) {
    for (const uint8_t base : bases) last = last << 8 | base;
  } else {
    for (size_t at = 0; at + 8 < bases.size(); at += 8)
      hash = mix(hash, load<uint64_t>(&bases[at]));
    last = load<uint64_t>(&bases[bases.size() - 8]);
  }
  return mix(hash, last) * 0xD6E8FEB86659FD93;
}

inline uint32_t fingerprint_of(uint64_t hash) { return static_cast<uint32_t>(hash); }

// A gram's three bits, in the word that scale_hash() chooses.
inline uint64_t gram_bits(uint64_t hash) {
  const auto bit = [hash](int shift) { return uint64_t{1} << (hash >> shift & 63); };
  return bit(14) | bit(20) | bit(26);
}

inline bool are_equal(std::string_view bases, std::string_view others) {
  const auto plain = [](uint8_t base) {
    return ascii_lower(base) == 'u' ? 't' : ascii_lower(base);
  };
  return bases == others || std::ranges::equal(bases, others, {}, plain, plain);
}

// Calls use(item, hash, index into the table) for the items from 0 to `count`, each a while after
// it has asked memory for that part of the table.
template <class Cell>
void for_each_hashed(size_t count, std::span<Cell> table, const auto& bases_of, const auto& use) {
  std::array<uint64_t, 32> hashes;
  for (size_t item = 0; item < count + hashes.size(); ++item) {
    uint64_t& hash = hashes[item % hashes.size()];
    if (item >= hashes.size()) use(item - hashes.size(), hash, scale_hash(hash, table.size()));
    if (item >= count) continue;
    hash = hash_of(bases_of(item));
    prefetch(&table[scale_hash(hash, table.size())]);
  }
}

}  // namespace manymatch::kmers
