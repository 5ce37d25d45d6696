// The constants here are the paper's or estimates. None has been tuned on a GPU.
#include "cuda/launch_plan.hpp"

#include <bit>
#include <string>

#include "cuda/kernels/diagonal_layout.hpp"
#include "manymatch/error.hpp"

namespace manymatch::cuda {
namespace {

constexpr uint32_t staged_block_threads = 256;
constexpr uint32_t unstaged_block_threads = 128;
constexpr uint32_t most_chunk_bytes = 1 << 20;

// A warp of the DFA kernel covers 32 bytes with each dependent read. So the filter may spend one
// read on as many, for each unit of the DFA's cost. In emulation prose-50k, the densest of the
// usual workloads, spends a quarter of that.
constexpr double bytes_per_step = warp_lanes;
// Enough for a few batches of matches, however short the piece.
constexpr double least_steps = 256;
// A large set's DFA takes seconds to build, so its filter is more patient.
constexpr double steps_per_key_byte = 1.0 / 4096;

uint32_t threads_or(uint32_t usual, const GpuOptions& options) {
  return options.threads_per_block != 0 ? options.threads_per_block : usual;
}

size_t most_dynamic_bytes(const auto& kernel_choice) {
  SharedMemory shared{};
  check(measure_shared_memory(kernel_choice, shared), "read a kernel's limits");
  return shared.most_dynamic_bytes;
}

}  // namespace

uint32_t most_shared_bloom_bits(const GroupShape& shape) {
  const size_t queue_words = most_block_threads / warp_lanes * queue_slots;
  return std::bit_width(most_dynamic_bytes(shape) / sizeof(uint32_t) - queue_words) - 1;
}

void validate(const GpuOptions& options) {
  if (options.threads_per_block % warp_lanes != 0 ||
      options.threads_per_block > most_block_threads) {
    throw Error(ErrorCode::invalid_argument,
                "threads_per_block must be a multiple of 32 up to 1024, not " +
                    std::to_string(options.threads_per_block));
  }
  if (options.chunk_bytes > most_chunk_bytes) {
    throw Error(ErrorCode::invalid_argument,
                "chunk_bytes must be at most " + std::to_string(most_chunk_bytes));
  }
}

LaunchPlan<FilterJob> plan_launch(const Layer& layer, const DeviceKeys& keys,
                                  const DeviceGroup& group, const Piece& piece,
                                  const DeviceLimits& limits, const GpuOptions& options) {
  const uint32_t threads = threads_or(most_block_threads, options);
  const size_t bytes = piece.end - piece.begin;
  const size_t resident_blocks = limits.multiprocessors * (most_block_threads / threads);
  const size_t blocks = std::min(resident_blocks, ceil_div(bytes, threads * vector_bytes));
  const size_t warps = threads / warp_lanes;
  const size_t bloom_words = group.bloom_is_shared ? size_t{1} << group.bloom_index_bits : 0;
  const double steps = least_steps +
                       steps_per_key_byte * static_cast<double>(layer.keys.total_bytes) +
                       layer.guard.work_per_byte() * bytes / bytes_per_step / (blocks * warps);
  return {{keys, group, static_cast<uint32_t>(std::min(steps, 1e9)), options.lean_probe},
          {static_cast<uint32_t>(blocks), threads,
           sizeof(uint32_t) * (bloom_words + warps * queue_slots)}};
}

LaunchPlan<DfaJob> plan_launch(const DeviceAutomaton& automaton, const Piece& piece,
                               const GpuOptions& options) {
  // A chunk no shorter than its run-up keeps the work linear in the text.
  const auto run_up = static_cast<uint32_t>(ceil_div(automaton.longest_key - 1, 4) * 4);
  const uint32_t chunk = std::bit_ceil(std::max({options.chunk_bytes, run_up, 4U}));
  constexpr size_t row_bytes = sizeof(uint32_t) * shared_banks;
  const size_t tile_bytes = size_t{threads_or(staged_block_threads, options)} * chunk + run_up;
  const size_t staged_bytes = byte_class_bytes + ceil_div(tile_bytes, row_bytes) * row_bytes;
  DfaJob job{automaton, options.staging, static_cast<uint32_t>(std::countr_zero(chunk / 4)),
             run_up};
  const bool stages = job.staging != GpuStaging::none && staged_bytes <= most_dynamic_bytes(job);
  if (!stages) job.staging = GpuStaging::none;

  const uint32_t threads =
      threads_or(stages ? staged_block_threads : unstaged_block_threads, options);
  const size_t blocks = ceil_div(piece.end - piece.begin / 4 * 4, size_t{threads} * chunk);
  return {job, {static_cast<uint32_t>(blocks), threads, stages ? staged_bytes : byte_class_bytes}};
}

}  // namespace manymatch::cuda
