// What the host hands a kernel that searches. Every pointer here is to a GPU's memory.
#pragma once

#include <array>
#include <cstdint>

#include "cuda/kernels/piece.hpp"
#include "searchers/filter/filter.hpp"

namespace manymatch::cuda {

inline constexpr uint32_t most_block_threads = 1024;

// The widest load that a thread can make. Its address must be a multiple of this.
inline constexpr uint32_t vector_bytes = 16;

// The kernels that scan one piece all add to these.
struct Totals {
  Count found;  // Matches when counting; else the positions that have a hit.
  unsigned is_flooded;
};

struct Output {
  Totals* totals;
  HitMarks marks;  // Null when counting.
};

struct Grid {
  uint32_t blocks;
  uint32_t threads;
  size_t shared_bytes;
};

// A FilterGroup.
struct DeviceGroup {
  GroupShape shape;
  const uint32_t* bloom;
  uint32_t bloom_index_bits;  // Fewer than the shape's, if it was folded to fit shared memory.
  bool bloom_is_shared;
  WindowMask window_mask;
  uint64_t check_mask;
  uint32_t last_window_offset;
  uint32_t bucket_count;
  const uint32_t* starts;
  const BucketEntry* entries;
  const TrieEdge* trie;  // Null if the group has buckets.
};

// Each warp queues up to this many positions for verification, in shared memory.
inline constexpr uint32_t queue_slots = 2 * warp_lanes;

struct FilterJob {
  DeviceKeys keys;
  DeviceGroup group;
  uint32_t steps_per_warp;  // The dependent reads that it may spend before it reports a flood.
  bool is_lean;             // GpuOptions::lean_probe.
};

// An Automaton.
struct DeviceAutomaton {
  const uint32_t* cells;
  cudaTextureObject_t texture;  // The same cells; 0 if they are too many for a texture.
  const uint8_t* byte_class;
  uint32_t first_compact;
  uint32_t longest_key;
};

// A block of the DFA kernel opens its shared memory with the byte classes.
inline constexpr uint32_t byte_class_bytes = 256;

struct DfaJob {
  DeviceAutomaton automaton;
  GpuStaging staging;
  uint32_t chunk_word_bits;
  uint32_t run_up_bytes;                  // What is read past a chunk's end, in whole words.
  const Totals* filter_totals = nullptr;  // If set, the kernel runs only if they show a flood.

  constexpr uint32_t chunk_bytes() const { return 4U << chunk_word_bits; }
};

// The shared memory of one block of a kernel, on the current device.
struct SharedMemory {
  size_t static_bytes;  // What the kernel takes by itself.
  size_t most_dynamic_bytes;
};

cudaError_t measure_shared_memory(const GroupShape& shape, SharedMemory& shared);
cudaError_t measure_shared_memory(const DfaJob& job, SharedMemory& shared);

cudaError_t launch(const FilterJob& job, Piece piece, Output output, Grid grid,
                   cudaStream_t stream);
cudaError_t launch(const DfaJob& job, Piece piece, Output output, Grid grid, cudaStream_t stream);

}  // namespace manymatch::cuda
