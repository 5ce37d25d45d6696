// The emulated machine's make-up and faults, which a test may change.
#pragma once

#include <cuda.h>
#include <cuda_runtime.h>

#include <set>

inline namespace emulated {

inline constexpr size_t most_shared_bytes = 227 << 10;

struct Machine {
  bool has_driver = true;
  int devices = 2;
  int multiprocessors = 2;
  size_t shared_bytes = most_shared_bytes;
  size_t static_shared_bytes = 0;     // What a kernel that searches takes of those by itself.
  bool shares_managed_memory = true;  // Whether the host may use it while a kernel runs.
  size_t texture_items = size_t{1} << 27;
  size_t largest_allocation = SIZE_MAX;
  // One call fails after this many have succeeded. Those that release something do not count.
  int64_t calls_before_failure = -1;

  uint64_t searches = 0;  // Launches of the kernels that search, which alone use shared memory.
  uint64_t copies_to_host = 0;
  uint64_t bytes_to_host = 0;
  uint64_t texture_reads = 0;
  std::set<int> devices_with_contexts{};
};

inline Machine machine;

// Runs a kernel to its end: blocks one by one, and a fiber for each thread of a block.
void run_grid(const cudaLaunchConfig_t& config, const std::function<void()>& thread);

[[noreturn]] void report_fault(const char* fault);

}  // namespace emulated
