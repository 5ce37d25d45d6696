#include "support/target.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <string>

#include "manymatch/error.hpp"
#include "manymatch/system.hpp"

namespace manymatch {
namespace {

// The features are those that Highway compiles each target with. Asking the compiler for them
// keeps Highway header-only: loading its library calibrates a timer, which delays every start.
Target processor_target() {
#if defined(__x86_64__)
#define HAS __builtin_cpu_supports
  if (!(HAS("avx2") && HAS("bmi2") && HAS("fma"))) return Target::scalar;
  if (!(HAS("avx512vl") && HAS("avx512dq") && HAS("avx512bw"))) return Target::avx2;
  const bool has_vbmi = HAS("avx512vbmi") && HAS("avx512vbmi2") && HAS("avx512vnni") &&
                        HAS("avx512bitalg") && HAS("avx512vpopcntdq") && HAS("vpclmulqdq");
  return has_vbmi ? Target::avx512_vbmi : Target::avx512;
#undef HAS
#elif defined(__aarch64__)
  return Target::neon;
#else
  return Target::scalar;
#endif
}

Isa isa_from_environment() {
  const char* const value = std::getenv("MANYMATCH_ISA");
  if (value == nullptr || *value == '\0') return Isa::avx512;
  for (const Isa isa : {Isa::scalar, Isa::neon, Isa::avx2, Isa::avx512}) {
    if (name(isa) == value) return isa;
  }
  throw Error(ErrorCode::invalid_argument, "MANYMATCH_ISA is '" + std::string(value) +
                                               "'; it must be scalar, neon, avx2 or avx512");
}

}  // namespace

Target best_target(Isa max_isa) {
  static const Target processor = processor_target();
  static const Isa environment = isa_from_environment();
  switch (std::min(max_isa, environment)) {
    case Isa::scalar:
      return Target::scalar;
    case Isa::neon:
      return processor == Target::neon ? Target::neon : Target::scalar;
    case Isa::avx2:
      return std::min(processor, Target::avx2);
    case Isa::avx512:
      break;
  }
  return processor;
}

// Gathers are fast on Intel's since Sapphire Rapids, which are the first to have AVX512-FP16. Older
// ones have microcode against Downfall, which makes them several times slower, and on Zen they
// never gain.
bool has_fast_gather() {
#if defined(__x86_64__)
  static const bool has_fp16 = [] {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (edx >> 23 & 1) != 0;
  }();
  return has_fp16;
#else
  return false;
#endif
}

Isa active_isa(Isa max_isa) {
  constexpr std::array isa_of_target{Isa::scalar, Isa::neon, Isa::avx2, Isa::avx512, Isa::avx512};
  return isa_of_target[static_cast<size_t>(best_target(max_isa))];
}

}  // namespace manymatch
