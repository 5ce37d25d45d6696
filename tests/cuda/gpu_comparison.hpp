// What the GPU's tests share. They run both in emulation and, where there is one, on a real GPU.
#pragma once

#include <cstdlib>

#include "cuda/runtime.hpp"
#include "manymatch/cuda.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {

class Gpu : public ::testing::Test {
 protected:
  void SetUp() override {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess) return;
    ASSERT_EQ(std::getenv("MANYMATCH_REQUIRE_GPU"), nullptr) << cudaGetErrorString(status);
    GTEST_SKIP() << "no CUDA device";
  }
};

inline std::vector<CompileOptions> gpu_engines() {
  std::vector<CompileOptions> engines = every_engine();
  std::erase_if(engines, [](const CompileOptions& each) { return each.short_texts; });
  std::erase_if(engines, [](const auto& each) { return each.engine == Engine::wu_manber; });
  return engines;
}

// Small blocks, so that short texts take several and the emulator has few threads to run.
inline ScanOptions on_gpu(ScanOptions options = {}) {
  options.device = Device::cuda;
  options.gpu.threads_per_block = 64;
  return options;
}

// Runs of 'a' of every length up to `end`. A longer run floods their filter.
inline Patterns nested_runs(size_t shortest, size_t end) {
  Patterns patterns;
  for (size_t length = shortest; length < end; ++length) patterns.emplace_back(length, 'a');
  return patterns;
}

// The text ends where its allocation does, and starts `offset` bytes into it.
class UploadedText {
 public:
  explicit UploadedText(std::string_view text, size_t offset = 0)
      : bytes_(std::string(offset, 'a') + std::string(text)),
        memory_(cuda::allocate_device(bytes_.size())),
        text_{static_cast<char*>(memory_.get()) + offset, text.size(), stream_.get()} {
    // Nothing waits for this copy: a scan must come after it by using the same stream.
    if (bytes_.empty()) return;
    cuda::check(cudaMemcpyAsync(memory_.get(), bytes_.data(), bytes_.size(), cudaMemcpyHostToDevice,
                                stream_.get()),
                "upload");
  }

  cuda::DeviceText get() const { return text_; }

 private:
  std::string bytes_;
  cuda::OwnedStream stream_ = cuda::make_stream();
  cuda::DeviceMemory memory_;
  cuda::DeviceText text_;
};

// Read as the rows of three integers that they are promised to be.
inline MatchList fetched(const cuda::DeviceMatches& matches) {
  if (matches.size == 0) return {};
  using Row = std::array<uint64_t, 3>;
  std::vector<Row> rows(matches.size);
  const cuda::OwnedStream stream = cuda::make_stream();
  cuda::enqueue_fetch(rows.data(), reinterpret_cast<const Row*>(matches.data.get()), rows.size(),
                      stream.get(), "fetch");
  cuda::check(cudaStreamSynchronize(stream.get()), "fetch");
  MatchList list;
  for (const auto& [start, end, pattern] : rows) {
    EXPECT_LE(pattern, UINT32_MAX);
    list.push_back({start, end, static_cast<uint32_t>(pattern)});
  }
  return list;
}

}  // namespace manymatch::test
