// A trie for short keys that match often. One walk from a candidate finds its keys of every length
// and needs no comparison after it, where bucket tables take a pass for every few lengths and
// three reads for each hit.
//
// All edges out of a node have one width: as many bytes as lead to its nearest key, up to six.
// They lie in a small hash table of their own, with linear probing.
#pragma once

#include <array>
#include <cstdint>

#include "keys/key_table.hpp"

namespace manymatch {

// An edge and the node that it leads to. An unused one leads to no key and no further edges.
struct alignas(16) TrieEdge {
  static constexpr uint32_t max_width = 6;
  static constexpr std::array<uint32_t, 2> multipliers{0x9E3779B1, 0x85EBCA77};
  // A hash has this many bits, so this shift sends every label to a table's first edge.
  static constexpr uint8_t hash_bits = 31;
  // Set in `shift` if a search that fails at this edge goes on to the next.
  static constexpr uint8_t passed_over = 0x80;

  uint32_t label_low = 0;
  uint16_t label_high = 0;
  uint8_t shift = hash_bits;  // Scales a hash to the node's table.
  uint8_t next_width = 0;     // Of the node's edges; 0 if it has none.
  uint32_t table = 0;         // The first of them.
  uint32_t key = no_key;

  constexpr uint64_t label() const { return label_low | uint64_t{label_high} << 32; }
  constexpr bool is_passed_over() const { return (shift & passed_over) != 0; }

  // Where the search for one of the node's edges starts.
  constexpr uint32_t home_of(uint64_t next_label) const {
    constexpr uint32_t low = multipliers[0];
    constexpr uint32_t high = multipliers[1];
    const auto hash = static_cast<uint32_t>(next_label * low + (next_label >> 32) * high) >> 1;
    return table + (hash >> (shift & hash_bits));
  }
};

// The first edge leads to the root.
using HashedTrie = Table<TrieEdge>;

// Of the keys of `shortest` to `longest` bytes, of which there must be one.
HashedTrie build_hashed_trie(const KeyTable& keys, uint32_t shortest, uint32_t longest);

// Requires that every walk stays within the trie, and spells each key that it finds.
void check_hashed_trie(const HashedTrie& trie, const KeyTable& keys);

}  // namespace manymatch
