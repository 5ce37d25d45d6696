// The CUDA runtime's calls, checked, and its resources, owned.
#pragma once

#include <cuda.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

namespace manymatch::cuda {

// Throws Error, naming what was being done and the cause.
void check(cudaError_t status, const char* action);

// These two start CUDA, and make no context.
int current_device();
int device_holding(const void* memory);

// Throws Error unless the current device's kernels may read the text while the host runs.
void require_within_reach(const void* text);

// Makes a device the thread's current one while it lives, and then puts back the context that was
// current, which may be none. Going back by cudaSetDevice() would make a context on GPU 0, at the
// cost of its memory, in a program that uses only another.
class DeviceChoice {
 public:
  explicit DeviceChoice(int device);
  // For releasing: it does nothing if CUDA has shut down.
  DeviceChoice(int device, std::nothrow_t) noexcept;
  DeviceChoice(const DeviceChoice&) = delete;
  ~DeviceChoice();

  // Waits for the work that is queued on a caller's stream, which may be of any context. A default
  // stream may mean this device's, or that of the context that was current, so it waits for both.
  void wait_for(void* stream) const;

 private:
  void choose(int device);

  std::optional<CUcontext> previous_;
};

struct DeviceLimits {
  explicit DeviceLimits(int device);

  unsigned multiprocessors;
  size_t texture_items;
};

// A failure to release goes unreported: it is the usual outcome at exit, after the runtime has
// unloaded, and any other cause fails the next call too.
template <auto release>
struct Release {
  void operator()(auto* handle) const { static_cast<void>(release(handle)); }
};

// Queued work may still use the memory: ours, or a caller's on the matches. CUDA's documents say
// only that freeing "may" wait for it.
template <auto free_memory>
cudaError_t free_when_idle(void* memory) {
  static_cast<void>(cudaDeviceSynchronize());
  return free_memory(memory);
}

using DeviceMemory = std::unique_ptr<void, Release<free_when_idle<cudaFree>>>;
using PinnedMemory = std::unique_ptr<void, Release<free_when_idle<cudaFreeHost>>>;
using OwnedStream =
    std::unique_ptr<std::remove_pointer_t<cudaStream_t>, Release<cudaStreamDestroy>>;
using OwnedEvent = std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, Release<cudaEventDestroy>>;

DeviceMemory allocate_device(size_t bytes);
PinnedMemory allocate_pinned(size_t bytes);
OwnedStream make_stream();
OwnedEvent make_event();

// Memory that is kept from use to use, and replaced when it is too small.
template <class T, auto allocate>
class Reusable {
 public:
  T* at_least(size_t count) {
    if (count > capacity_) {
      // Releasing memory waits for the whole GPU, so it should be rare.
      const size_t capacity = std::max(count, std::exchange(capacity_, 0) / 4 * 5);
      memory_.reset();
      memory_ = allocate(capacity * sizeof(T));
      capacity_ = capacity;
    }
    return get();
  }

  T* get() const { return static_cast<T*>(memory_.get()); }
  size_t capacity() const { return capacity_; }

 private:
  decltype(allocate(0)) memory_;
  size_t capacity_ = 0;
};

template <class T>
using DeviceScratch = Reusable<T, allocate_device>;
template <class T>
using PinnedScratch = Reusable<T, allocate_pinned>;

template <class T>
void enqueue_upload(T* to, const T* from, size_t count, cudaStream_t stream, const char* action) {
  check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyHostToDevice, stream), action);
}

template <class T>
void enqueue_fetch(T* to, const T* from, size_t count, cudaStream_t stream, const char* action) {
  check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDeviceToHost, stream), action);
}

template <class T>
void enqueue_zeros(T* to, size_t count, cudaStream_t stream) {
  check(cudaMemsetAsync(to, 0, count * sizeof(T), stream), "clear GPU memory");
}

// Device memory, read as 32-bit items through the texture cache. Its device must be current when
// it is made, and when it is destroyed.
class Texture {
 public:
  Texture(const void* memory, size_t bytes);
  Texture(const Texture&) = delete;
  ~Texture();

  cudaTextureObject_t get() const { return texture_; }

 private:
  cudaTextureObject_t texture_ = 0;
};

}  // namespace manymatch::cuda
