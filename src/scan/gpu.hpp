// What a scan asks of the GPU back end, in src/cuda. Both throw Error if there is no usable GPU.
#pragma once

#include <functional>

#include "scan/scan.hpp"

namespace manymatch {

// As find_in_order().
bool find_on_gpu(const Scan& scan, const std::function<bool(std::span<Match>)>& deliver);

// The matches of kind `all`, for a scan that does not check them.
uint64_t count_on_gpu(const Scan& scan);

}  // namespace manymatch
