// bench_gpu: counts with each kernel, on text in the GPU's memory and in the host's.
#include "cuda/runtime.hpp"
#include "manymatch/cuda.hpp"
#include "support/program.hpp"
#include "support/timing.hpp"

namespace manymatch::bench {
namespace {

constexpr size_t text_bytes = 512 << 20;

void copy(void* to, const void* from, size_t bytes) {
  cuda::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, nullptr), "copy");
  cuda::check(cudaStreamSynchronize(nullptr), "copy");
}

// A workload's text, repeated, on both sides of the bus.
class GpuText {
 public:
  GpuText(const Workload& workload, const Index& index, const Settings& settings)
      : name_(workload.name),
        rounds_(settings.rounds()),
        host_(repeat_to(workload.text, settings.text_size(text_bytes))),
        device_(cuda::allocate_device(host_.size())),
        matches_(index.count(host_)) {
    copy(device_.get(), host_.data(), host_.size());
  }

  double speed_on_device(const Index& index, const GpuOptions& gpu) const {
    return speed([&] { return cuda::count(index, {device_.get(), host_.size()}, {.gpu = gpu}); });
  }

  double speed_from_host(const Index& index, const GpuOptions& gpu) const {
    return speed([&] { return index.count(host_, {.device = Device::cuda, .gpu = gpu}); });
  }

 private:
  double speed(const auto& count) const {
    const Task checked = [&] { require_same_count(count(), matches_, name_); };
    checked();  // Uploads the index.
    return gigabytes_per_second(host_.size(), best_seconds({checked}, rounds_)[0]);
  }

  std::string name_;
  size_t rounds_;
  std::string host_;
  cuda::DeviceMemory device_;
  uint64_t matches_;
};

void time_copies(const Settings& settings) {
  const size_t bytes = settings.text_size(text_bytes);
  const cuda::DeviceMemory first = cuda::allocate_device(bytes);
  const cuda::DeviceMemory second = cuda::allocate_device(bytes);
  const cuda::PinnedMemory pinned = cuda::allocate_pinned(bytes);
  const std::vector<double> seconds =
      best_seconds({[&] { copy(first.get(), pinned.get(), bytes); },
                    [&] { copy(second.get(), first.get(), bytes); }},
                   settings.rounds());
  Table table = settings.table("gpu-copies", "Copying, in GB/s", {"from", "GB/s"});
  table.add({"pinned host memory", gigabytes_per_second(bytes, seconds[0])});
  table.add({"the GPU's memory", gigabytes_per_second(bytes, seconds[1])});
  table.print("Each byte counts once, though a copy within the GPU both reads and writes it.");
}

void time_kernels(const Settings& settings) {
  Table table = settings.table("gpu-kernels", "Counting, in GB/s",
                               {"workload", "kernel", "tables", "on the device", "from the host"});
  for (const std::string_view name : {"words-1k", "sigs-50k", "prose-50k", "ioc-1m"}) {
    const Workload workload = settings.load(name);
    const Index automatic = workload.compile();
    const GpuText text(workload, automatic, settings);
    const auto add = [&](const char* kernel, Cell tables, const Index& index, GpuStaging staging) {
      table.add({name, kernel, std::move(tables), text.speed_on_device(index, {staging}),
                 text.speed_from_host(index, {staging})});
    };
    add("auto", {}, automatic, GpuStaging::diagonal);
    add("filter", {}, workload.compile({.engine = Engine::filter}), GpuStaging::diagonal);
    for (const unsigned tables : {1, 4, 8}) {
      const Index index = workload.compile({.engine = Engine::dfa, .partitions = tables});
      add("P-1", tables, index, GpuStaging::none);
      add("P-2", tables, index, GpuStaging::diagonal);
      add("P-2, not diagonal", tables, index, GpuStaging::linear);
    }
  }
  table.print("Every count is checked against the CPU's.");
}

void sweep_shapes(const Settings& settings) {
  Table table = settings.table("gpu-sweep", "prose-50k in 4 tables, on the device, in GB/s",
                               {"threads a block", "chunk bytes", "P-1", "P-2"});
  const Workload workload = settings.load("prose-50k");
  const Index index = workload.compile({.partitions = 4});
  const GpuText text(workload, index, settings);
  for (const unsigned threads : {64, 128, 256, 512, 1024}) {
    for (const unsigned chunk : {32, 64, 128, 256, 1024}) {
      table.add({threads, chunk, text.speed_on_device(index, {GpuStaging::none, threads, chunk}),
                 text.speed_on_device(index, {GpuStaging::diagonal, threads, chunk})});
    }
  }
  table.print("Where a block's text does not fit shared memory, P-2 runs as P-1.");
}

}  // namespace
}  // namespace manymatch::bench

int main(int argc, char** argv) {
  using namespace manymatch::bench;
  return run_program(
      argc, argv, "bench_gpu [OPTION]... [copies|kernels|sweep]...", {},
      [](const Settings& settings) {
        run_sections(settings,
                     {{"copies", time_copies}, {"kernels", time_kernels}, {"sweep", sweep_shapes}});
      });
}
