// The filter engine on a GPU, for one group of keys. Blocks stay for the whole piece, and keep the
// Bloom filter in shared memory if it fits. A thread loads 16 bytes and probes the windows that
// start in them. Few pass, so a warp queues those and verifies them 32 at a time, with no idle
// lane.
#include "cuda/kernels/verifier.cuh"
#include "searchers/filter/bloom.hpp"

namespace manymatch::cuda {
namespace {

__device__ uint4 vector_at(const Piece& piece, uint32_t position) {
  if (piece.holds(position, vector_bytes)) {
    return __ldg(reinterpret_cast<const uint4*>(piece.base + position));
  }
  const uint64_t low = bytes_near_edge(piece, position);
  const uint64_t high = bytes_near_edge(piece, position + 8);
  return {static_cast<uint32_t>(low), static_cast<uint32_t>(low >> 32), static_cast<uint32_t>(high),
          static_cast<uint32_t>(high >> 32)};
}

// bloom::hash() of the window that starts `offset` bytes into the words.
template <uint32_t Quarters>
__device__ uint32_t hash_at(const uint32_t* words, uint32_t offset, const WindowMask& mask) {
  constexpr uint32_t last = Quarters - 1;
  constexpr uint32_t multiplier = bloom::multipliers[last];
  const uint32_t* const pair = words + offset / 4 + last;
  const uint32_t quarter = __funnelshift_r(pair[0], pair[1], 8 * (offset % 4));
  const uint32_t term = (quarter & bloom::quarter_of(mask, last)) * multiplier;
  if constexpr (last == 0) {
    return term;
  } else {
    return term + hash_at<last>(words, offset, mask);
  }
}

// The 16 bytes in which a thread's windows start, and the 16 that those may reach into.
using ProbedWords = std::array<uint32_t, 2 * vector_bytes / 4>;

// Bit i is set if the window that starts i bytes into the words passes.
template <uint32_t Stride, uint32_t Quarters>
__device__ uint32_t plain_probe(const DeviceGroup& group, const ProbedWords& words) {
  uint32_t passing = 0;
#pragma unroll
  for (uint32_t offset = 0; offset < vector_bytes; offset += Stride) {
    const uint32_t hash = hash_at<Quarters>(words.data(), offset, group.window_mask);
    const uint32_t index = bloom::word_index(hash, group.bloom_index_bits);
    const uint32_t word = group.bloom_is_shared ? block_memory[index] : __ldg(group.bloom + index);
    passing |= uint32_t{(bloom::word_bits(hash) & ~word) == 0} << offset;
  }
  return passing;
}

__device__ uint32_t swap_middle_bytes(uint32_t word) { return __byte_perm(word, 0, 0x3120); }

// bloom::word_bits(), with its middle bytes swapped. A byte permute looks all four bits up at once.
// It wants their numbers in the four low nibbles, and one shift brings them there in that order.
__device__ uint32_t swapped_word_bits(uint32_t hash) {
  const uint32_t in_bytes = hash * bloom::bit_multiplier >> bloom::bit_shift & 0x07070707;
  return __byte_perm(0x08040201, 0x80402010, in_bytes + (in_bytes >> 12));
}

// As plain_probe(). A shared filter must have been stored with its middle bytes swapped.
template <uint32_t Stride, uint32_t Quarters, bool BloomIsShared>
__device__ uint32_t lean_probe(const DeviceGroup& group, ProbedWords words) {
  // Only a window's last quarter can be partial. The others lose at most their case bits, which is
  // done once for all windows.
  WindowMask mask(4 * Quarters, false);
  mask.words[(Quarters - 1) / 2] =
      group.window_mask.words[(Quarters - 1) / 2] | (Quarters % 2 == 0 ? UINT32_MAX : 0);
  if constexpr (Quarters > 1) {
    for (uint32_t& word : words) word &= bloom::quarter_of(group.window_mask, 0);
  }
  uint32_t passing = 0;
#pragma unroll
  for (uint32_t offset = 0; offset < vector_bytes; offset += Stride) {
    const uint32_t hash = hash_at<Quarters>(words.data(), offset, mask);
    const uint32_t index = bloom::word_index(hash, group.bloom_index_bits);
    const uint32_t word =
        BloomIsShared ? block_memory[index] : swap_middle_bytes(__ldg(group.bloom + index));
    if ((swapped_word_bits(hash) & ~word) == 0) passing |= 1U << offset;
  }
  return passing;
}

// All threads take the same branch, once for their 16 bytes. So the three loops share one kernel,
// where a kernel for each would triple the time to compile.
template <uint32_t Stride, uint32_t Quarters>
__device__ uint32_t probe(const FilterJob& job, const Piece& piece, uint32_t position) {
  const uint4 own = vector_at(piece, position);
  const uint4 next = vector_at(piece, position + vector_bytes);
  const ProbedWords words{own.x, own.y, own.z, own.w, next.x, next.y, next.z, next.w};
  if (!job.is_lean) return plain_probe<Stride, Quarters>(job.group, words);
  return job.group.bloom_is_shared ? lean_probe<Stride, Quarters, true>(job.group, words)
                                   : lean_probe<Stride, Quarters, false>(job.group, words);
}

// All lanes of a warp call its methods together, and agree on its size and its budget.
class WarpQueue {
 public:
  __device__ WarpQueue(uint32_t* slots, uint32_t steps, Verifier& verifier)
      : slots_(slots), steps_left_(steps), verifier_(verifier) {}

  __device__ bool is_flooded() const { return is_flooded_; }

  __device__ void add(uint32_t position, uint32_t passing) {
    for (uint32_t lanes = 0; (lanes = __ballot_sync(whole_warp, passing != 0)) != 0;) {
      if (passing != 0) {
        const uint32_t lanes_before = lanes & ((1U << lane()) - 1);
        slots_[size_ + __popc(lanes_before)] = position + __ffs(static_cast<int>(passing)) - 1;
        passing &= passing - 1;
      }
      size_ += __popc(lanes);
      if (size_ >= warp_lanes) verify_last(warp_lanes);
    }
  }

  __device__ void flush() { verify_last(size_); }

 private:
  __device__ static uint32_t lane() { return threadIdx.x % warp_lanes; }

  __device__ void verify_last(uint32_t count) {
    size_ -= count;
    __syncwarp();
    uint32_t steps = lane() < count ? verifier_.verify(slots_[size_ + lane()], steps_left_) : 0;
    __syncwarp();
    // A warp takes as long as its slowest lane.
    for (uint32_t distance = warp_lanes / 2; distance > 0; distance /= 2) {
      steps = std::max(steps, __shfl_xor_sync(whole_warp, steps, distance));
    }
    is_flooded_ |= steps > steps_left_;
    steps_left_ -= std::min(steps, steps_left_);
  }

  uint32_t* slots_;
  uint32_t size_ = 0;
  uint32_t steps_left_;
  bool is_flooded_ = false;
  Verifier& verifier_;
};

template <uint32_t Stride, uint32_t Quarters>
__global__ void __launch_bounds__(most_block_threads, 1)
    filter_piece(FilterJob job, Piece piece, Output output) {
  const DeviceGroup& group = job.group;
  const uint32_t shared_words = group.bloom_is_shared ? 1U << group.bloom_index_bits : 0;
  for (uint32_t word = threadIdx.x; word < shared_words; word += blockDim.x) {
    const uint32_t bits = group.bloom[word];
    block_memory[word] = job.is_lean ? swap_middle_bytes(bits) : bits;
  }
  __syncthreads();

  Findings findings(output);
  Verifier verifier(job, piece, findings);
  WarpQueue queue(block_memory + shared_words + threadIdx.x / warp_lanes * queue_slots,
                  job.steps_per_warp, verifier);
  const uint32_t windows_end = std::min(piece.end + group.last_window_offset, piece.size);
  const uint32_t lane_offset = threadIdx.x % warp_lanes * vector_bytes;
  const uint32_t own_offset = (blockIdx.x * blockDim.x + threadIdx.x) * vector_bytes;
  for (uint32_t position = piece.begin / vector_bytes * vector_bytes + own_offset;
       position - lane_offset < windows_end && !queue.is_flooded();
       position += gridDim.x * blockDim.x * vector_bytes) {
    queue.add(position, position < windows_end ? probe<Stride, Quarters>(job, piece, position) : 0);
  }
  queue.flush();
  if (queue.is_flooded()) atomicOr(&output.totals->is_flooded, 1U);
  findings.finish();
}

template <uint32_t Stride>
Kernel<FilterJob> filter_kernel(uint32_t width) {
  const std::array<Kernel<FilterJob>, 4> by_quarters{
      filter_piece<Stride, 1>, filter_piece<Stride, 2>, filter_piece<Stride, 3>,
      filter_piece<Stride, 4>};
  return by_quarters[(width - 1) / 4];
}

Kernel<FilterJob> kernel_for(const GroupShape& shape) {
  const std::array by_stride{filter_kernel<1>, filter_kernel<2>, filter_kernel<4>, filter_kernel<8>,
                             filter_kernel<16>};
  return by_stride[std::countr_zero(shape.stride)](shape.width);
}

}  // namespace

cudaError_t measure_shared_memory(const GroupShape& shape, SharedMemory& shared) {
  return measure_kernel(kernel_for(shape), shared);
}

cudaError_t launch(const FilterJob& job, Piece piece, Output output, Grid grid,
                   cudaStream_t stream) {
  return launch_kernel(kernel_for(job.group.shape), job, piece, output, grid, stream);
}

}  // namespace manymatch::cuda
