// Searches text that is already in a GPU's memory. This header needs no CUDA header, and its
// functions exist in every build: without a usable GPU they throw Error with ErrorCode::device.
//
// For text in host memory, set ScanOptions::device to Device::cuda and use Index's own calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "manymatch/index.hpp"

namespace manymatch::cuda {

// Bytes in device or managed memory, at any alignment and with no padding. Refused by name are
// memory that the GPU's primary context cannot reach, and managed memory on a system without
// cudaDevAttrConcurrentManagedAccess.
struct DeviceText {
  const void* data;
  size_t size;
  // A cudaStream_t of any context. The scan waits for the work that is already queued on it. For a
  // default stream it waits both in the thread's current context and on the text's GPU.
  void* stream = nullptr;
};

// Matches in a GPU's memory, in order, and ready for any stream to read. A Match's padding is
// zero, so they are also rows of three 64-bit integers. Releasing them waits for all the work that
// is queued in the GPU's primary context.
struct DeviceMatches {
  std::shared_ptr<Match> data;  // Null if there are none.
  size_t size = 0;
  int device = 0;
};

// These give the results of Index's calls of the same names, and return once the scan is over.
// They run on the GPU that holds the text, whatever ScanOptions::device says. That GPU is current
// while the sink runs, and must be when it returns.
MANYMATCH_API bool find(const Index& index, DeviceText text, const MatchSink& sink,
                        const ScanOptions& options = {});
// It refuses ScanOptions::max_per_pattern, which is applied on the host.
MANYMATCH_API DeviceMatches find_all(const Index& index, DeviceText text,
                                     const ScanOptions& options = {});
MANYMATCH_API uint64_t count(const Index& index, DeviceText text, const ScanOptions& options = {});
MANYMATCH_API bool contains(const Index& index, DeviceText text, const ScanOptions& options = {});
MANYMATCH_API std::vector<uint64_t> tally(const Index& index, DeviceText text,
                                          const ScanOptions& options = {});

// Runs work() with this GPU's primary context current, and then puts the thread's own back.
MANYMATCH_API void with_device(int device, const std::function<void()>& work);

}  // namespace manymatch::cuda
