// The parts of bench_gpu, and the text that they time.
#pragma once

#include "cuda/runtime.hpp"
#include "manymatch/cuda.hpp"
#include "support/program.hpp"
#include "support/timing.hpp"

namespace manymatch::bench {

inline constexpr size_t gpu_text_bytes = 512 << 20;

inline void copy_and_wait(void* to, const void* from, size_t bytes) {
  cuda::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, nullptr), "copy");
  cuda::check(cudaStreamSynchronize(nullptr), "copy");
}

// A workload's text, repeated, on both sides of the bus.
class GpuText {
 public:
  GpuText(const Workload& workload, const Settings& settings)
      : rounds_(settings.rounds()),
        host_(repeat_to(workload.text, settings.text_size(gpu_text_bytes))),
        device_(cuda::allocate_device(host_.size())) {
    copy_and_wait(device_.get(), host_.data(), host_.size());
  }

  std::string_view on_host() const { return host_; }
  cuda::DeviceText on_device() const { return {device_.get(), host_.size()}; }

  // In GB/s. The first run may upload tables and allocate buffers, so it is not timed.
  double speed_of(const Task& scan) const {
    scan();
    return gigabytes_per_second(host_.size(), best_seconds({scan}, rounds_)[0]);
  }

 private:
  size_t rounds_;
  std::string host_;
  cuda::DeviceMemory device_;
};

void time_calls(const Settings& settings);
void time_tables(const Settings& settings);
void time_copies(const Settings& settings);
void time_kernels(const Settings& settings);
void sweep_trials(const Settings& settings);
void sweep_shapes(const Settings& settings);

}  // namespace manymatch::bench
