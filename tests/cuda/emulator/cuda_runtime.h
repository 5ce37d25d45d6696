// Stands in for CUDA's header, so that the back end's own source, kernels included, compiles for
// the host. It declares what the back end and its tests use, and nothing else.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>

#define CUDART_VERSION 13000
#define __global__
#define __device__
#define __shared__
#define __grid_constant__
#define __launch_bounds__(...)

// The namespace keeps these apart from the real runtime's symbols.
inline namespace emulated {

enum cudaError_t {
  cudaSuccess = 0,
  cudaErrorInvalidValue = 1,
  cudaErrorMemoryAllocation = 2,
  cudaErrorStubLibrary = 34,
  cudaErrorInsufficientDriver = 35,
  cudaErrorNoDevice = 100,
  cudaErrorUnknown = 999,
};
enum cudaDeviceAttr {
  cudaDevAttrMultiProcessorCount,
  cudaDevAttrMaxSharedMemoryPerBlockOptin,
  cudaDevAttrConcurrentManagedAccess,
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice };
enum { cudaEnableDefault };
enum { cudaStreamNonBlocking, cudaEventDisableTiming, cudaFuncAttributeMaxDynamicSharedMemorySize };
enum { cudaResourceTypeLinear, cudaChannelFormatKindUnsigned, cudaReadModeElementType };

using cudaStream_t = struct EmulatedStream*;
using cudaEvent_t = struct EmulatedEvent*;
using cudaTextureObject_t = uintptr_t;
inline constexpr cudaStream_t cudaStreamPerThread = nullptr;

struct dim3 {
  dim3() = default;
  explicit dim3(unsigned size) : x(size) {}
  unsigned x = 1;
};
struct alignas(16) uint4 {
  unsigned x, y, z, w;
};
struct cudaChannelFormatDesc {
  int x, y, z, w, f;
};
struct cudaResourceDesc {
  int resType;
  struct {
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
  } res;
};
struct cudaTextureDesc {
  int readMode;
};
struct cudaFuncAttributes {
  size_t sharedSizeBytes;
};
struct cudaLaunchConfig_t {
  dim3 gridDim;
  dim3 blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
};

cudaError_t cudaGetLastError();
const char* cudaGetErrorString(cudaError_t status);
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDevice(int* device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device);
cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* items, const cudaChannelFormatDesc* format,
                                                 int device);
cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned version,
                                             unsigned flags);

cudaError_t cudaMalloc(void** memory, size_t bytes);
cudaError_t cudaMallocHost(void** memory, size_t bytes);
cudaError_t cudaMallocManaged(void** memory, size_t bytes);
cudaError_t cudaFree(void* memory);
cudaError_t cudaFreeHost(void* memory);
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream);
cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* reading, const void* view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream);

cudaError_t describe_kernel(cudaFuncAttributes* attributes);
cudaError_t allow_shared_bytes(const void* kernel, size_t bytes);
cudaError_t queue_kernel(const cudaLaunchConfig_t& config, const void* kernel,
                         std::function<void()> thread);

template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* /*kernel*/) {
  return describe_kernel(attributes);
}

template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, int /*attribute*/, int bytes) {
  return allow_shared_bytes(reinterpret_cast<const void*>(kernel), bytes);
}

template <class Kernel, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, Kernel* kernel,
                               Arguments... arguments) {
  return queue_kernel(*config, reinterpret_cast<const void*>(kernel),
                      [=] { kernel(arguments...); });
}

// What kernels use. One fiber runs at a time, so an atomic operation is an ordinary one.

inline dim3 threadIdx, blockIdx, blockDim, gridDim;

void __syncthreads();
// Waits for the whole warp, and returns what each lane brought.
const uint64_t* meet_warp(uint64_t value);
uint32_t fetch_texel(cudaTextureObject_t texture, int index);

inline void __syncwarp() { meet_warp(0); }

inline unsigned __ballot_sync(unsigned /*lanes*/, bool vote) {
  const uint64_t* const votes = meet_warp(vote);
  unsigned bits = 0;
  for (unsigned lane = 0; lane < 32; ++lane) bits |= votes[lane] << lane;
  return bits;
}

template <class T>
T __shfl_xor_sync(unsigned /*lanes*/, T value, unsigned distance) {
  const uint64_t* const values = meet_warp(value);
  return static_cast<T>(values[threadIdx.x % 32 ^ distance]);
}

template <class T>
T __shfl_sync(unsigned /*lanes*/, T value, unsigned lane) {
  return static_cast<T>(meet_warp(value)[lane]);
}

template <class T>
T __shfl_up_sync(unsigned lanes, T value, unsigned distance) {
  const unsigned lane = threadIdx.x % 32;
  return __shfl_sync(lanes, value, lane < distance ? lane : lane - distance);
}

template <class T>
T tex1Dfetch(cudaTextureObject_t texture, int index) {
  return fetch_texel(texture, index);
}

template <class T>
T __ldg(const T* from) {
  if (reinterpret_cast<uintptr_t>(from) % sizeof(T) != 0) __builtin_trap();
  return *from;
}

template <class T>
T atomicAdd(T* to, T value) {
  return std::atomic_ref(*to).fetch_add(value, std::memory_order_relaxed);
}

template <class T>
void atomicOr(T* to, T bits) {
  *to |= bits;
}

inline void atomicMax(unsigned* to, unsigned value) { *to = value > *to ? value : *to; }
inline int __popcll(unsigned long long bits) { return std::popcount(bits); }
inline int __ffsll(long long bits) { return __builtin_ffsll(bits); }
inline unsigned __popc(unsigned bits) { return std::popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  unsigned result = 0;
  for (unsigned byte = 0; byte < 4; ++byte) {
    const unsigned chosen = selectors >> 4 * byte & 7;
    result |= ((uint64_t{high} << 32 | low) >> 8 * chosen & 0xFF) << 8 * byte;
  }
  return result;
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return (uint64_t{high} << 32 | low) >> shift % 32;
}

}  // namespace emulated
