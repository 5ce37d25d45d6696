// What both searching kernels do: read a piece, report what they find, and start.
#pragma once

#include "cuda/kernels/jobs.hpp"

namespace manymatch::cuda {

extern __shared__ uint32_t block_memory[];

// Eight bytes, the slow way. Those outside the text are not read, and count as zero.
__device__ inline uint64_t bytes_near_edge(const Piece& piece, uint32_t position) {
  uint64_t bytes = 0;
#pragma unroll 1
  for (uint32_t at = position + 8; at-- != position;) {
    bytes = bytes << 8 | (piece.holds(at, 1) ? piece.base[at] : 0);
  }
  return bytes;
}

// The four bytes at a multiple of 4.
__device__ inline uint32_t word_at(const Piece& piece, uint32_t position) {
  if (!piece.holds(position, 4)) return static_cast<uint32_t>(bytes_near_edge(piece, position));
  return __ldg(reinterpret_cast<const uint32_t*>(piece.base + position));
}

// One thread's share of the output.
class Findings {
 public:
  __device__ explicit Findings(const Output& output) : output_(output) {}

  __device__ bool only_counts() const { return output_.marks.longest == nullptr; }
  __device__ void add_matches(uint32_t count) { matches_ += count; }

  // Of two keys at one position, the longer has the higher number.
  __device__ void add_hit(Hit hit) const {
    atomicMax(output_.marks.longest + hit.start, hit.key);
    atomicOr(output_.marks.occupied + hit.start / HitMarks::word_bits,
             Count{1} << hit.start % HitMarks::word_bits);
  }

  // The whole warp must call this together.
  __device__ void finish() {
    for (uint32_t distance = warp_lanes / 2; distance > 0; distance /= 2) {
      matches_ += __shfl_xor_sync(whole_warp, matches_, distance);
    }
    if (threadIdx.x % warp_lanes == 0 && matches_ > 0) atomicAdd(&output_.totals->found, matches_);
  }

 private:
  Output output_;
  Count matches_ = 0;
};

template <class Job>
using Kernel = void (*)(Job, Piece, Output);

template <class Job>
cudaError_t measure_kernel(Kernel<Job> kernel, SharedMemory& shared) {
  int device = 0;
  int most = 0;
  cudaFuncAttributes attributes{};
  cudaError_t status = cudaGetDevice(&device);
  if (status != cudaSuccess) return status;
  status = cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
  if (status != cudaSuccess) return status;
  status = cudaFuncGetAttributes(&attributes, kernel);
  shared = {attributes.sharedSizeBytes, most - attributes.sharedSizeBytes};
  return status;
}

template <class Job>
cudaError_t launch_kernel(Kernel<Job> kernel, const Job& job, Piece piece, Output output, Grid grid,
                          cudaStream_t stream) {
  SharedMemory shared{};
  cudaError_t status = measure_kernel(kernel, shared);
  // A kernel must ask for more than 48 KiB. The setting is shared by all host threads, so it is
  // always the most that the device allows.
  if (status == cudaSuccess && shared.static_bytes + grid.shared_bytes > 48 << 10) {
    status = cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  static_cast<int>(shared.most_dynamic_bytes));
  }
  if (status != cudaSuccess) return status;
  cudaLaunchConfig_t config{};
  config.gridDim = dim3(grid.blocks);
  config.blockDim = dim3(grid.threads);
  config.dynamicSmemBytes = grid.shared_bytes;
  config.stream = stream;
  return cudaLaunchKernelEx(&config, kernel, job, piece, output);
}

}  // namespace manymatch::cuda
