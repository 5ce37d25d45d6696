// Sizes a kernel's grid, chunks and budget for a piece of text.
#pragma once

#include "cuda/device_set.hpp"

namespace manymatch::cuda {

template <class Job>
struct LaunchPlan {
  Job job;
  Grid grid;
};

// The index bits of the largest Bloom filter that fits in shared memory, beside the warps' queues.
uint32_t most_shared_bloom_bits(const GroupShape& shape);

// Throws Error if no kernel could be launched with these.
void validate(const GpuOptions& options);

LaunchPlan<FilterJob> plan_launch(const Layer& layer, const DeviceKeys& keys,
                                  const DeviceGroup& group, const Piece& piece,
                                  const DeviceLimits& limits, const GpuOptions& options);
LaunchPlan<DfaJob> plan_launch(const DeviceAutomaton& automaton, const Piece& piece,
                               const GpuOptions& options);

}  // namespace manymatch::cuda
