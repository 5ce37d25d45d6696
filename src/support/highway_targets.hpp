// The targets that Highway compiles kernels for. A kernel's source includes this before Highway.
// They are named, rather than the unwanted ones, since each release of Highway adds more.
#pragma once

#include "support/target.hpp"

#define HWY_BROKEN_EMU128 \
  1  // The portable kernels are our own, so emulated vectors are not needed.

// MANYMATCH_KERNELS lists a function that Highway has compiled once for each vector target.
// Highway's own dispatch has one choice for the whole process; ours is made for each scan.
#if defined(__x86_64__)
#define HWY_WANT_AVX3_DL  // Without it Highway 1.0 has no VBMI target.
#define HWY_DISABLED_TARGETS (~(HWY_SCALAR | HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL))
#define MANYMATCH_VECTOR_KERNELS(function) \
  nullptr, HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX3_DL(function)
#elif defined(__aarch64__)
#define HWY_COMPILE_ONLY_STATIC  // Every 64-bit ARM has NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#define MANYMATCH_VECTOR_KERNELS(function) &HWY_STATIC_DISPATCH(function)
#else
#define HWY_COMPILE_ONLY_SCALAR
#define MANYMATCH_VECTOR_KERNELS(function) nullptr
#endif

#define MANYMATCH_KERNELS(portable, function) \
  Kernels<decltype(&(portable))> { &(portable), MANYMATCH_VECTOR_KERNELS(function) }
