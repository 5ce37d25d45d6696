// What the GPU's tests share. They run both in emulation and, where there is one, on a real GPU.
#pragma once

#include "cuda/runtime.hpp"
#include "manymatch/cuda.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {

class Gpu : public ::testing::Test {
 protected:
  void SetUp() override {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess) GTEST_SKIP() << "no CUDA device";
  }
};

inline std::vector<CompileOptions> gpu_engines() {
  std::vector<CompileOptions> engines = every_engine();
  std::erase_if(engines, [](const auto& each) { return each.engine == Engine::wu_manber; });
  return engines;
}

// Small blocks, so that short texts take several and the emulator has few threads to run.
inline ScanOptions on_gpu(ScanOptions options = {}) {
  options.device = Device::cuda;
  options.gpu.threads_per_block = 64;
  return options;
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

}  // namespace manymatch::test
