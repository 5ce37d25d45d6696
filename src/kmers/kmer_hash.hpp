// How the tables of k-mers hash and compare bases. All of it ignores ASCII case, and takes U for T.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "support/bytes.hpp"

namespace manymatch::kmers {

__extension__ using Wide = unsigned __int128;

// Eight letters without the bit of their case and the bit that tells U from T. A, C, G and T still
// differ.
inline uint64_t blurred(uint64_t letters) { return letters | in_every_byte(0x21); }

inline uint64_t scrambled(uint64_t word) {
  const Wide product = Wide{word} * 0x9E3779B97F4A7C15;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

inline uint64_t hash_of(std::string_view bases) {
  uint64_t hash = 0;
  uint64_t last = 0;
  if (bases.size() < 8) {
    for (const uint8_t base : bases) last = last << 8 | base;
  } else {
    for (size_t at = 0; at + 8 < bases.size(); at += 8)
      hash = scrambled(hash ^ blurred(load<uint64_t>(&bases[at])));
    last = load<uint64_t>(&bases[bases.size() - 8]);
  }
  return scrambled(hash ^ blurred(last)) * 0xD6E8FEB86659FD93;
}

// Maps a hash evenly onto [0, size), by its high bits.
inline size_t cell_of(uint64_t hash, size_t size) { return Wide{hash} * size >> 64; }

// Calls use(item, hash, index into the table) for the items from 0 to `count`, each a while after
// it has asked memory for that part of the table.
template <class Cell>
void for_each_hashed(size_t count, std::span<Cell> table, const auto& hash_item, const auto& use) {
  std::array<uint64_t, 32> hashes;
  const auto fetch = [&](size_t item) {
    const uint64_t hash = hashes[item % hashes.size()] = hash_item(item);
    prefetch(&table[cell_of(hash, table.size())]);
  };
  for (size_t item = 0; item < std::min(count, hashes.size()); ++item) fetch(item);
  for (size_t item = 0; item < count; ++item) {
    const uint64_t hash = hashes[item % hashes.size()];
    if (item + hashes.size() < count) fetch(item + hashes.size());
    use(item, hash, cell_of(hash, table.size()));
  }
}

// An offset in the list, with a byte of the hash of what lies there. It takes five bytes.
class TaggedPlace {
 public:
  TaggedPlace() = default;
  TaggedPlace(uint32_t place, uint64_t hash)
      : place_(std::bit_cast<decltype(place_)>(place)), tag_(tag_of(hash)) {}

  bool empty() const { return tag_ == 0; }
  bool may_have(uint64_t hash) const { return tag_ == tag_of(hash); }
  uint32_t place() const { return load<uint32_t>(place_.data()); }

 private:
  static uint8_t tag_of(uint64_t hash) { return std::max<uint8_t>(hash, 1); }

  std::array<uint8_t, 4> place_{};
  uint8_t tag_ = 0;
};

inline bool is_same_base(uint8_t base, uint8_t other) {
  static constexpr std::array<uint8_t, 256> plain = [] {
    std::array<uint8_t, 256> table{};
    for (size_t byte = 0; byte < table.size(); ++byte) table[byte] = ascii_lower(byte);
    table['u'] = table['U'] = 't';
    return table;
  }();
  return plain[base] == plain[other];
}

// How many bases agree from these two on, up to `most`.
inline uint32_t common_prefix(const char* one, const char* other, uint32_t most) {
  uint32_t same = 0;
  const auto agree_at = [&](uint32_t at) {
    return load<uint64_t>(one + at) == load<uint64_t>(other + at);
  };
  while (same + 8 <= most && agree_at(same)) same += 8;
  if (same >= 8 && same + 8 > most && agree_at(most - 8)) return most;
  while (same < most && is_same_base(one[same], other[same])) ++same;
  return same;
}

// How many agree just before them.
inline uint32_t common_suffix(const char* one, const char* other, uint32_t most) {
  uint32_t same = 0;
  while (same < most && is_same_base(*--one, *--other)) ++same;
  return same;
}

}  // namespace manymatch::kmers
