// The instruction sets that kernels are compiled for, and the choice among them at run time.
#pragma once

#include <array>
#include <cstddef>

#include "manymatch/options.hpp"

namespace manymatch {

enum class Target { scalar, neon, avx2, avx512, avx512_vbmi };

// The best target that the processor, MANYMATCH_ISA and `max_isa` all allow.
Target best_target(Isa max_isa = Isa::avx512);

// Whether the processor's own gather beats loading lanes one by one.
bool has_fast_gather();

// One function, compiled for each target. Only the first, the portable one, is sure to be there.
template <class Kernel>
using Kernels = std::array<Kernel, 5>;

template <class Kernel>
Kernel kernel_for(Target target, const Kernels<Kernel>& kernels) {
  auto index = static_cast<size_t>(target);
  while (kernels[index] == nullptr) --index;
  return kernels[index];
}

// For calls so short that even kernel_for() would show.
template <class Kernel>
constexpr Kernels<Kernel> with_gaps_filled(Kernels<Kernel> kernels) {
  for (size_t index = 1; index < kernels.size(); ++index) {
    if (kernels[index] == nullptr) kernels[index] = kernels[index - 1];
  }
  return kernels;
}

}  // namespace manymatch
