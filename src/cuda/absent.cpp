// Stands in for the back end in a build without nvcc.
#include "manymatch/error.hpp"
#include "scan/gpu.hpp"

namespace manymatch {
namespace {

[[noreturn]] void refuse_gpu() {
  throw Error(ErrorCode::device, "no CUDA device: this build has no CUDA back end");
}

}  // namespace

void cuda::with_device(int, const std::function<void()>&) { refuse_gpu(); }
bool find_on_gpu(Scan&, uint64_t, Deliver) { refuse_gpu(); }
void collect_on_gpu(Scan&, cuda::DeviceMatches&) { refuse_gpu(); }
void count_on_gpu(Scan&, uint64_t&) { refuse_gpu(); }
void tally_on_gpu(Scan&, Tallied, std::span<uint64_t>) { refuse_gpu(); }

}  // namespace manymatch
