// Memory, textures, streams and events. Queued work runs as late as it may, only when something
// waits for it, so host code that forgets to wait reads garbage. Buffers have their exact size.
// It promises no more than NVIDIA's documents do: releasing memory waits for nothing, and contexts
// share neither their events nor their device memory.
#include <array>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>

#include "machine.hpp"

inline namespace emulated {

struct EmulatedStream {
  explicit EmulatedStream(CUcontext context) : context(context) {}

  CUcontext context;
  std::deque<std::function<void()>> queued;
  uint64_t done = 0;

  uint64_t total() const { return done + queued.size(); }
  void run_to(uint64_t count) {
    while (done < count) {
      const std::function<void()> work = std::move(queued.front());
      queued.pop_front();
      ++done;
      work();
    }
  }
  void finish() { run_to(total()); }
};

struct EmulatedEvent {
  CUcontext context;
  std::shared_ptr<EmulatedStream> stream{};
  uint64_t place = 0;

  void wait() const {
    if (stream) stream->run_to(place);
  }
};

namespace {

struct Allocation {
  size_t bytes;
  CUmemorytype type;
  int device;
  CUcontext context;
};

struct EmulatedTexture {
  const uint32_t* items;
  size_t count;
  int device;
};

std::mutex one_call;
std::array<EmulatedContext, 2> primary_contexts{{{0}, {1}}};
thread_local CUcontext current_context = nullptr;
std::map<const char*, Allocation> allocations;
std::map<const void*, size_t> shared_allowances;
// By their handle, or a context's default stream by that context.
std::map<const void*, std::shared_ptr<EmulatedStream>> streams;

int current_device() { return current_context != nullptr ? current_context->device : 0; }

// Whatever needs a context makes one, on GPU 0 unless another was chosen.
CUcontext context_in_use() {
  if (current_context == nullptr) current_context = primary_contexts.data();
  machine.devices_with_contexts.insert(current_device());
  return current_context;
}

const std::shared_ptr<EmulatedStream>& stream_of(cudaStream_t handle) {
  if (handle != nullptr) return streams.at(handle);
  std::shared_ptr<EmulatedStream>& stream = streams[context_in_use()];
  if (!stream) stream = std::make_shared<EmulatedStream>(current_context);
  return stream;
}

cudaError_t call(const std::function<void()>& body, bool is_valid = true) {
  const std::scoped_lock lock(one_call);
  if (!machine.has_driver) return cudaErrorInsufficientDriver;
  if (machine.devices == 0) return cudaErrorNoDevice;
  if (machine.calls_before_failure >= 0 && machine.calls_before_failure-- == 0) {
    return cudaErrorUnknown;
  }
  if (!is_valid) return cudaErrorInvalidValue;
  body();
  return cudaSuccess;
}

cudaError_t release(const std::function<void()>& body) {
  const std::scoped_lock lock(one_call);
  context_in_use();
  body();
  return cudaSuccess;
}

Allocation place_of(const void* memory) {
  auto after = allocations.upper_bound(static_cast<const char*>(memory));
  if (after == allocations.begin()) return {};
  const auto& [start, allocation] = *--after;
  return memory < start + allocation.bytes ? allocation : Allocation{};
}

cudaError_t allocate(void** memory, size_t bytes, CUmemorytype type) {
  if (bytes > machine.largest_allocation) return cudaErrorMemoryAllocation;
  return call([&] {
    *memory = std::memset(::operator new (bytes, std::align_val_t{256}), 0xCD, bytes);
    allocations[static_cast<char*>(*memory)] = {bytes, type, current_device(), context_in_use()};
  });
}

}  // namespace

cudaError_t cudaGetLastError() { return cudaSuccess; }

const char* cudaGetErrorString(cudaError_t status) {
  return status == cudaErrorMemoryAllocation ? "out of memory" : "emulated failure";
}

cudaError_t cudaGetDeviceCount(int* count) {
  return call([&] { *count = machine.devices; });
}

cudaError_t cudaGetDevice(int* device) {
  return call([&] { *device = current_device(); });
}

cudaError_t cudaSetDevice(int device) {
  const auto choose = [&] {
    current_context = &primary_contexts.at(device);
    context_in_use();
  };
  return call(choose, device < machine.devices);
}

cudaError_t cudaDeviceSynchronize() {
  return release([] {
    for (const auto& [handle, stream] : streams) {
      if (stream->context == current_context) stream->finish();
    }
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
  const std::array values{static_cast<size_t>(machine.multiprocessors), machine.shared_bytes,
                          size_t{machine.shares_managed_memory}};
  return call([&] { *value = static_cast<int>(values.at(attribute)); });
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* items, const cudaChannelFormatDesc*, int) {
  return call([&] { *items = machine.texture_items; });
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned,
                                             unsigned) {
  const std::map<std::string_view, void*> functions{
      {"cuCtxGetCurrent", reinterpret_cast<void*>(cuCtxGetCurrent)},
      {"cuCtxSetCurrent", reinterpret_cast<void*>(cuCtxSetCurrent)},
      {"cuStreamGetCtx", reinterpret_cast<void*>(cuStreamGetCtx)},
      {"cuStreamSynchronize", reinterpret_cast<void*>(cuStreamSynchronize)},
      {"cuPointerGetAttribute", reinterpret_cast<void*>(cuPointerGetAttribute)},
      {"cuPointerGetAttributes", reinterpret_cast<void*>(cuPointerGetAttributes)}};
  return call([&] { *function = functions.at(name); });
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  *context = current_context;
  return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
  current_context = context;
  return CUDA_SUCCESS;
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext* context) {
  *context = stream != nullptr ? stream->context : current_context;
  return *context != nullptr ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuStreamSynchronize(CUstream stream) {
  const std::scoped_lock lock(one_call);
  if (stream_of(stream)->context != current_context) return CUDA_ERROR_INVALID_CONTEXT;
  stream_of(stream)->finish();
  return CUDA_SUCCESS;
}

// Only for CU_POINTER_ATTRIBUTE_DEVICE_POINTER.
CUresult cuPointerGetAttribute(void* value, CUpointer_attribute, CUdeviceptr memory) {
  const std::scoped_lock lock(one_call);
  const Allocation found = place_of(std::bit_cast<const void*>(memory));
  *static_cast<CUdeviceptr*>(value) = memory;
  const bool is_in_reach = found.type != CU_MEMORYTYPE_DEVICE || found.context == current_context;
  return is_in_reach ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values,
                                CUdeviceptr memory) {
  const std::scoped_lock lock(one_call);
  const Allocation found = place_of(std::bit_cast<const void*>(memory));
  const std::array<int, 3> by_attribute{found.type, found.device,
                                        found.type == CU_MEMORYTYPE_UNIFIED};
  for (unsigned each = 0; each < count; ++each) {
    std::memcpy(values[each], &by_attribute.at(attributes[each]), sizeof(int));
  }
  return CUDA_SUCCESS;
}

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  return allocate(memory, bytes, CU_MEMORYTYPE_DEVICE);
}

cudaError_t cudaMallocHost(void** memory, size_t bytes) {
  return allocate(memory, bytes, CU_MEMORYTYPE_HOST);
}

cudaError_t cudaMallocManaged(void** memory, size_t bytes) {
  return allocate(memory, bytes, CU_MEMORYTYPE_UNIFIED);
}

cudaError_t cudaFree(void* memory) {
  return release([&] {
    explicit_bzero(memory, place_of(memory).bytes);
    allocations.erase(static_cast<char*>(memory));
    ::operator delete (memory, std::align_val_t{256});
  });
}

cudaError_t cudaFreeHost(void* memory) { return cudaFree(memory); }

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return call([&] {
    const auto is_on_host = [](const void* at) {
      return place_of(at).type != CU_MEMORYTYPE_DEVICE;
    };
    if (is_on_host(from) != (kind == cudaMemcpyHostToDevice) ||
        is_on_host(to) != (kind == cudaMemcpyDeviceToHost)) {
      report_fault("a copy's direction is wrong");
    }
    machine.copies_to_host += is_on_host(to);
    if (is_on_host(to)) machine.bytes_to_host += bytes;
    stream_of(stream)->queued.emplace_back([=] { std::memcpy(to, from, bytes); });
  });
}

cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream) {
  return call(
      [&] { stream_of(stream)->queued.emplace_back([=] { std::memset(to, byte, bytes); }); });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc*, const void*) {
  const auto& linear = resource->res.linear;
  const EmulatedTexture made{static_cast<const uint32_t*>(linear.devPtr), linear.sizeInBytes / 4,
                             current_device()};
  return call([&] { *texture = reinterpret_cast<uintptr_t>(new EmulatedTexture(made)); },
              made.count <= machine.texture_items);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return release([&] {
    const std::unique_ptr<EmulatedTexture> owned(std::bit_cast<EmulatedTexture*>(texture));
    if (owned->device != current_device()) report_fault("a texture is destroyed on another device");
  });
}

uint32_t fetch_texel(cudaTextureObject_t texture, int index) {
  const auto& [items, count, device] = *std::bit_cast<const EmulatedTexture*>(texture);
  if (static_cast<size_t>(index) >= count) report_fault("a read past a texture's end");
  ++machine.texture_reads;
  return items[index];
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) {
  return call([&] {
    const auto made = std::make_shared<EmulatedStream>(context_in_use());
    streams[*stream = made.get()] = made;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return release([&] {
    stream->finish();
    streams.erase(stream);
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  {
    // Even a failed wait leaves no work to run later.
    const std::scoped_lock lock(one_call);
    stream_of(stream)->finish();
  }
  return call([] {});
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  return call([&] {
    stream_of(stream)->queued.emplace_back([as_recorded = *event] { as_recorded.wait(); });
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) {
  return call([&] { *event = new EmulatedEvent{context_in_use()}; });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return release([&] { delete event; });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  const auto record = [&] {
    event->stream = stream_of(stream);
    event->place = event->stream->total();
  };
  return call(record, event->context == (stream != nullptr ? stream->context : current_context));
}

cudaError_t describe_kernel(cudaFuncAttributes* attributes) {
  return call([&] { attributes->sharedSizeBytes = machine.static_shared_bytes; });
}

cudaError_t allow_shared_bytes(const void* kernel, size_t bytes) {
  return call([&] { shared_allowances[kernel] = bytes; },
              bytes + machine.static_shared_bytes <= machine.shared_bytes);
}

cudaError_t queue_kernel(const cudaLaunchConfig_t& config, const void* kernel,
                         std::function<void()> thread) {
  const size_t shared_bytes = config.dynamicSmemBytes + machine.static_shared_bytes;
  const auto queue = [&] {
    if (shared_bytes > 48 << 10 && config.dynamicSmemBytes > shared_allowances[kernel]) {
      report_fault("a kernel uses more shared memory than it asked for");
    }
    machine.searches += config.dynamicSmemBytes > 0;
    stream_of(config.stream)->queued.emplace_back([config, thread = std::move(thread)] {
      run_grid(config, thread);
    });
  };
  return call(queue, config.gridDim.x > 0 && config.blockDim.x <= 1024 &&
                         shared_bytes <= machine.shared_bytes);
}

}  // namespace emulated
