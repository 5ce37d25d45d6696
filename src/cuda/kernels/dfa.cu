// The GPU kernels of Tran, Lee and Choi. Each thread walks one automaton over one chunk of text,
// after a run-up that brings it to the right state. The table is read through the texture cache,
// and the text either from global memory (their P-1) or from a copy that the block has made in
// shared memory (P-2). As on the CPU the walk is from right to left: see dfa/automaton.hpp.
#include "cuda/kernels/common.cuh"
#include "cuda/kernels/diagonal_layout.hpp"
#include "searchers/dfa/automaton.hpp"

namespace manymatch::cuda {
namespace {

using State = Automaton::State;

template <bool UsesTexture>
struct StateTable {
  const DeviceAutomaton& automaton;

  __device__ uint32_t operator[](uint32_t cell) const {
    if constexpr (UsesTexture) {
      return tex1Dfetch<uint32_t>(automaton.texture, static_cast<int>(cell));
    } else {
      return __ldg(automaton.cells + cell);
    }
  }

  // Automaton::next(), in whole cells.
  __device__ State next(State state, uint32_t of_class) const {
    while (state >= automaton.first_compact) {
      uint32_t header = (*this)[state + 1];
      const uint32_t edges = header & 0xFFFF;
      for (uint32_t edge = 0; edge < edges; ++edge) {
        const uint32_t byte = sizeof(uint16_t) + edge;
        if (byte % 4 == 0) header = (*this)[state + 1 + byte / 4];
        if ((header >> 8 * (byte % 4) & 0xFF) != of_class) continue;
        return (*this)[state + Automaton::compact_header_cells(edges) + edge];
      }
      state = (*this)[state];
    }
    return (*this)[state + of_class];
  }
};

// The text of one block: a chunk for each thread, and the last thread's run-up.
template <GpuStaging Staging>
class Tile {
 public:
  __device__ Tile(const DfaJob& job, const Piece& piece, uint32_t start)
      : piece_(piece),
        start_(start),
        layout_(job.chunk_word_bits),
        words_(block_memory + byte_class_bytes / 4) {
    if constexpr (Staging != GpuStaging::none) {
      // Neighbouring threads load neighbouring words, which the hardware merges.
      const uint32_t count = (blockDim.x * job.chunk_bytes() + job.run_up_bytes) / 4;
      for (uint32_t word = threadIdx.x; word < count; word += blockDim.x) {
        words_[place_of(word)] = word_at(piece, start + 4 * word);
      }
    }
  }

  __device__ uint32_t word(uint32_t position) const {
    if constexpr (Staging == GpuStaging::none) {
      return word_at(piece_, position);
    } else {
      return words_[place_of((position - start_) / 4)];
    }
  }

 private:
  __device__ uint32_t place_of(uint32_t word) const {
    return Staging == GpuStaging::diagonal ? layout_.place_of(word) : word;
  }

  const Piece& piece_;
  uint32_t start_;
  DiagonalLayout layout_;
  uint32_t* words_;
};

template <GpuStaging Staging, bool UsesTexture>
__global__ void __launch_bounds__(most_block_threads)
    walk_chunks(DfaJob job, Piece piece, Output output) {
  if (job.filter_totals != nullptr && job.filter_totals->is_flooded == 0) return;
  auto* const byte_class = reinterpret_cast<uint8_t*>(block_memory);
  for (uint32_t byte = threadIdx.x; byte < byte_class_bytes; byte += blockDim.x) {
    byte_class[byte] = job.automaton.byte_class[byte];
  }
  const uint32_t tile_start = piece.begin / 4 * 4 + blockIdx.x * blockDim.x * job.chunk_bytes();
  const Tile<Staging> tile(job, piece, tile_start);
  __syncthreads();

  const StateTable<UsesTexture> table{job.automaton};
  const uint64_t chunk = tile_start + uint64_t{threadIdx.x} * job.chunk_bytes();
  Findings findings(output);
  if (chunk < piece.end) {
    const auto start = static_cast<uint32_t>(chunk);
    const uint32_t owned_end = std::min(start + job.chunk_bytes(), piece.end);
    State state = Automaton::root;
    for (uint32_t at = (owned_end + 3) / 4 * 4 + job.run_up_bytes; at > start; at -= 4) {
      const uint32_t word = tile.word(at - 4);
#pragma unroll
      for (uint32_t back = 1; back <= 4; ++back) {
        const uint32_t position = at - back;
        if (position >= piece.size) continue;
        state = table.next(state, byte_class[word >> (32 - 8 * back) & 0xFF]);
        if (!Automaton::matches(state) || position < piece.begin || position >= owned_end) continue;
        if (findings.only_counts()) {
          findings.add_matches(table[state - 2]);
        } else {
          findings.add_hit({position - piece.first, table[state - 1]});
        }
      }
    }
  }
  findings.finish();
}

template <GpuStaging Staging>
Kernel<DfaJob> walk_kernel(const DfaJob& job) {
  return job.automaton.texture != 0 ? walk_chunks<Staging, true> : walk_chunks<Staging, false>;
}

Kernel<DfaJob> kernel_for(const DfaJob& job) {
  return job.staging == GpuStaging::diagonal ? walk_kernel<GpuStaging::diagonal>(job)
         : job.staging == GpuStaging::linear ? walk_kernel<GpuStaging::linear>(job)
                                             : walk_kernel<GpuStaging::none>(job);
}

}  // namespace

cudaError_t measure_shared_memory(const DfaJob& job, SharedMemory& shared) {
  return measure_kernel(kernel_for(job), shared);
}

cudaError_t launch(const DfaJob& job, Piece piece, Output output, Grid grid, cudaStream_t stream) {
  return launch_kernel(kernel_for(job), job, piece, output, grid, stream);
}

}  // namespace manymatch::cuda
