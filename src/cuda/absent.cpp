// Stands in for the back end in a build without nvcc.
#include "manymatch/error.hpp"
#include "scan/gpu.hpp"

namespace manymatch {
namespace {

[[noreturn]] void refuse_gpu() {
  throw Error(ErrorCode::device, "no CUDA device: this build has no CUDA back end");
}

}  // namespace

bool find_on_gpu(const Scan&, const std::function<bool(std::span<Match>)>&) { refuse_gpu(); }
uint64_t count_on_gpu(const Scan&) { refuse_gpu(); }

}  // namespace manymatch
