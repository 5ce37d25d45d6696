// The instruction sets that kernels are compiled for, and the choice among them at run time.
#pragma once

#include <array>
#include <cstddef>

#include "manymatch/options.hpp"

namespace manymatch {

enum class Target { scalar, neon, avx2, avx512, avx512_vbmi };

// The best target that the processor, MANYMATCH_ISA and `max_isa` all allow.
Target best_target(Isa max_isa = Isa::avx512);

}  // namespace manymatch

// The version for `target` of a function that Highway has compiled once for each vector target.
// Highway's own dispatch has one choice for the whole process; ours is made for each scan.
#define MANYMATCH_KERNEL(target, portable, function)                     \
  (std::array<decltype(&(portable)), 5>{                                 \
      &(portable), HWY_CHOOSE_NEON(function), HWY_CHOOSE_AVX2(function), \
      HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX3_DL(function)}[static_cast<size_t>(target)])
