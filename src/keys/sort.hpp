// Sorts a layer's strings, which puts duplicates together and each key after its prefixes.
#pragma once

#include <cstdint>

#include "keys/packed_strings.hpp"

namespace manymatch {

// The strings' indices in byte order; equal strings stay in index order.
Buffer<uint32_t> sorted_order(const PackedStrings& strings, unsigned threads);

}  // namespace manymatch
