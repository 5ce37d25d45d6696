#include "cuda/runtime.hpp"

#include <array>
#include <string>

#include "manymatch/error.hpp"

namespace manymatch::cuda {
namespace {

size_t attribute_of(int device, cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, device), "read the GPU's limits");
  return value;
}

constexpr cudaChannelFormatDesc texture_format{32, 0, 0, 0, cudaChannelFormatKindUnsigned};

size_t texture_limit_of(int device) {
  size_t items = 0;
  check(cudaDeviceGetTexture1DLinearMaxWidth(&items, &texture_format, device),
        "read the GPU's limits");
  return items;
}

// A driver serves every release of CUDA that has its major version, or an earlier one.
std::string least_driver() {
  constexpr int major = CUDART_VERSION / 1000;
  const std::string release = "CUDA " + std::to_string(major);
  return major > 13 ? release : release + (major == 13 ? ", driver 580" : ", driver 525");
}

template <class Function>
Function* driver_function(const char* name) {
  void* function = nullptr;
#if CUDART_VERSION >= 12050
  check(cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault), "start");
#else
  check(cudaGetDriverEntryPoint(name, &function, cudaEnableDefault), "start");
#endif
  if (function == nullptr) check(cudaErrorInsufficientDriver, "start");
  return reinterpret_cast<Function*>(function);
}

// What the runtime cannot do without making a context. Nothing links to the driver's library.
struct Driver {
  decltype(&cuCtxGetCurrent) get_context;
  decltype(&cuCtxSetCurrent) set_context;
  decltype(&cuStreamGetCtx) context_of_stream;
  decltype(&cuStreamSynchronize) wait_for_stream;
  decltype(&cuPointerGetAttribute) pointer_attribute;
  decltype(&cuPointerGetAttributes) describe_pointer;
};

const Driver& driver() {
  static const Driver found{
      driver_function<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent"),
      driver_function<decltype(cuCtxSetCurrent)>("cuCtxSetCurrent"),
      driver_function<decltype(cuStreamGetCtx)>("cuStreamGetCtx"),
      driver_function<decltype(cuStreamSynchronize)>("cuStreamSynchronize"),
      driver_function<decltype(cuPointerGetAttribute)>("cuPointerGetAttribute"),
      driver_function<decltype(cuPointerGetAttributes)>("cuPointerGetAttributes")};
  return found;
}

void check_driver(CUresult status, const std::string& action) {
  if (status == CUDA_SUCCESS) return;
  throw Error(ErrorCode::device,
              "CUDA cannot " + action + ": the driver's error " + std::to_string(status));
}

void start_cuda() {
  int count = 0;
  check(cudaGetDeviceCount(&count), "start");
}

// All zero for memory that CUDA does not know.
struct MemoryPlace {
  unsigned type = 0;
  int device = 0;
  unsigned is_managed = 0;
};

MemoryPlace place_of_text(const void* text) {
  MemoryPlace place;
  std::array attributes{CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                        CU_POINTER_ATTRIBUTE_IS_MANAGED};
  std::array<void*, 3> values{&place.type, &place.device, &place.is_managed};
  check_driver(driver().describe_pointer(attributes.size(), attributes.data(), values.data(),
                                         reinterpret_cast<CUdeviceptr>(text)),
               "find the text's GPU");
  return place;
}

}  // namespace

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // Or the caller's own next check would see it.
  const auto fail = [](const std::string& message) { throw Error(ErrorCode::device, message); };
  if (status == cudaErrorInsufficientDriver || status == cudaErrorStubLibrary) {
    fail("no CUDA device: the NVIDIA driver is missing, or too old for this build (" +
         least_driver() + ")");
  }
  if (status == cudaErrorNoDevice) fail("no CUDA device: the driver finds no GPU");
  fail(std::string("CUDA cannot ") + action + ": " + cudaGetErrorString(status));
}

int current_device() {
  start_cuda();
  int device = 0;
  check(cudaGetDevice(&device), "start");
  return device;
}

// Managed memory has no documented type, and counts as the device's that it was allocated on.
int device_holding(const void* memory) {
  start_cuda();
  const MemoryPlace place = place_of_text(memory);
  if (place.type != CU_MEMORYTYPE_DEVICE && place.is_managed == 0) {
    throw Error(ErrorCode::invalid_argument, "the text is not in a GPU's memory");
  }
  return place.device;
}

void require_within_reach(const void* text) {
  // Without concurrent access, a sink that read the text would crash while the next piece is
  // searched, and the text may be attached to the host or to one stream.
  const MemoryPlace place = place_of_text(text);
  if (place.is_managed != 0 &&
      attribute_of(place.device, cudaDevAttrConcurrentManagedAccess) == 0) {
    throw Error(
        ErrorCode::device,
        "the GPU cannot serve managed memory on a system without concurrent managed access");
  }
  CUdeviceptr reached = 0;
  const CUresult status = driver().pointer_attribute(&reached, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
                                                     reinterpret_cast<CUdeviceptr>(text));
  if (status == CUDA_ERROR_INVALID_VALUE) {
    throw Error(
        ErrorCode::device,
        "the GPU cannot serve memory of another context: allocate the text in the primary one");
  }
  check_driver(status, "reach the text");
}

DeviceChoice::DeviceChoice(int device) {
  start_cuda();
  choose(device);
}

DeviceChoice::DeviceChoice(int device, std::nothrow_t) noexcept {
  try {
    choose(device);
  } catch (const Error&) {
    // The releases that follow fail in the same way, and go unreported too.
  }
}

DeviceChoice::~DeviceChoice() {
  if (previous_) static_cast<void>(driver().set_context(*previous_));
}

void DeviceChoice::wait_for(void* stream) const {
  const std::string action = "wait for the text's stream";
  const auto handle = static_cast<CUstream>(stream);
  CUcontext chosen = nullptr;
  check_driver(driver().get_context(&chosen), action);
  const auto wait_as_meant_in = [&](CUcontext meant) {
    CUcontext owner = nullptr;
    CUresult status = driver().set_context(meant);
    if (status == CUDA_SUCCESS) status = driver().context_of_stream(handle, &owner);
    if (status == CUDA_SUCCESS) status = driver().set_context(owner);
    if (status == CUDA_SUCCESS) status = driver().wait_for_stream(handle);
    check_driver(driver().set_context(chosen), action);
    check_driver(status, action);
  };
  wait_as_meant_in(chosen);
  CUcontext previous = previous_.value_or(nullptr);
  if (previous != nullptr && previous != chosen) wait_as_meant_in(previous);
}

void DeviceChoice::choose(int device) {
  CUcontext previous = nullptr;
  check_driver(driver().get_context(&previous), "choose a GPU");
  check(cudaSetDevice(device), "choose a GPU");
  previous_ = previous;
}

DeviceLimits::DeviceLimits(int device)
    : multiprocessors(attribute_of(device, cudaDevAttrMultiProcessorCount)),
      texture_items(texture_limit_of(device)) {}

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
  resource.res.linear.desc = texture_format;
  resource.res.linear.sizeInBytes = bytes;
  cudaTextureDesc reading{};
  reading.readMode = cudaReadModeElementType;
  check(cudaCreateTextureObject(&texture_, &resource, &reading, nullptr), "create a texture");
}

Texture::~Texture() { static_cast<void>(cudaDestroyTextureObject(texture_)); }

}  // namespace manymatch::cuda
