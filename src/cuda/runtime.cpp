#include "cuda/runtime.hpp"

#include <string>

#include "manymatch/error.hpp"

namespace manymatch::cuda {
namespace {

size_t attribute_of(int device, cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, device), "read the GPU's limits");
  return value;
}

}  // namespace

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // Or the caller's own next check would see it.
  const auto fail = [](const std::string& message) { throw Error(ErrorCode::device, message); };
  if (status == cudaErrorInsufficientDriver) {
    fail("no CUDA device: the NVIDIA driver is missing, or too old for this build");
  }
  if (status == cudaErrorNoDevice) fail("no CUDA device: the driver finds no GPU");
  fail(std::string("CUDA cannot ") + action + ": " + cudaGetErrorString(status));
}

DeviceChoice::DeviceChoice(const void* memory) {
  int count = 0;
  check(cudaGetDeviceCount(&count), "start");
  check(cudaGetDevice(&previous_), "start");
  chosen_ = previous_;
  if (memory == nullptr) return;

  cudaPointerAttributes found{};
  check(cudaPointerGetAttributes(&found, memory), "find the text's GPU");
  if (found.type != cudaMemoryTypeDevice && found.type != cudaMemoryTypeManaged) {
    throw Error(ErrorCode::invalid_argument, "the text is not in a GPU's memory");
  }
  chosen_ = found.device;
  if (chosen_ != previous_) check(cudaSetDevice(chosen_), "use the text's GPU");
}

DeviceChoice::~DeviceChoice() {
  if (chosen_ != previous_) static_cast<void>(cudaSetDevice(previous_));
}

DeviceLimits::DeviceLimits(int device)
    : multiprocessors(attribute_of(device, cudaDevAttrMultiProcessorCount)),
      shared_bytes(attribute_of(device, cudaDevAttrMaxSharedMemoryPerBlockOptin)),
      texture_items(attribute_of(device, cudaDevAttrMaxTexture1DLinearWidth)) {}

DeviceMemory allocate_device(size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes), "allocate GPU memory");
  return DeviceMemory(memory);
}

PinnedMemory allocate_pinned(size_t bytes) {
  void* memory = nullptr;
  check(cudaMallocHost(&memory, bytes), "allocate pinned memory");
  return PinnedMemory(memory);
}

OwnedStream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  return OwnedStream(stream);
}

OwnedEvent make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "create an event");
  return OwnedEvent(event);
}

Texture::Texture(const void* memory, size_t bytes) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = const_cast<void*>(memory);
  resource.res.linear.desc = {32, 0, 0, 0, cudaChannelFormatKindUnsigned};
  resource.res.linear.sizeInBytes = bytes;
  cudaTextureDesc reading{};
  reading.readMode = cudaReadModeElementType;
  check(cudaCreateTextureObject(&texture_, &resource, &reading, nullptr), "create a texture");
}

Texture::~Texture() { static_cast<void>(cudaDestroyTextureObject(texture_)); }

}  // namespace manymatch::cuda
