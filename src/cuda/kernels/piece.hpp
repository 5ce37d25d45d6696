// What all kernels and the host agree on. Every pointer here is to a GPU's memory.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include "searchers/block.hpp"

namespace manymatch::cuda {

inline constexpr uint32_t warp_lanes = 32;
inline constexpr uint32_t whole_warp = 0xFFFFFFFF;

// The 64-bit type that atomic operations take.
using Count = unsigned long long;

// A stretch of text. Positions count from `base`, which is aligned for vector loads and so may lie
// before the text: only [first, size) can be read. A kernel finds what starts in [begin, end).
struct Piece {
  const uint8_t* base;
  uint32_t first;
  uint32_t size;
  uint32_t begin;
  uint32_t end;

  constexpr bool holds(uint32_t position, uint32_t count) const {
    return position >= first && position + count <= size;
  }
};

// A piece's hits, as in the CPU's HitMap: it has a place for every position, so it never fills up,
// and reading it from left to right puts the hits in order. Positions count from Piece::first.
struct HitMarks {
  static constexpr uint32_t word_bits = 64;

  uint32_t* longest;  // The longest key at each position; 0 where there is no hit.
  Count* occupied;    // A bit for each position.
};

// A KeyTable.
struct DeviceKeys {
  const Key* keys;
  const uint8_t* spellings;
  const uint32_t* next_duplicate;  // Null if all patterns are distinct.
  const uint32_t* earliest;
  const uint32_t* set_patterns;  // Layer::patterns, or null if that is empty.
  bool is_flat;
  bool ignores_ascii_case;

  constexpr const Key& operator[](uint32_t key) const { return keys[key]; }

  // The number of patterns with this key's spelling.
  constexpr uint32_t copies(uint32_t key) const {
    if (next_duplicate == nullptr) return 1;
    const Key& found = keys[key];
    return found.chain_size - (found.shorter == no_key ? 0 : keys[found.shorter].chain_size);
  }
};

}  // namespace manymatch::cuda
