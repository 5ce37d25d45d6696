// Compiles the probes for each target and shape, and picks one.
#include "searchers/filter/bloom.hpp"
#include "searchers/filter/probe.hpp"
#include "support/highway_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "searchers/filter/probe_simd.cpp"
#include <hwy/foreach_target.h>

#include "searchers/filter/bloom_probe-inl.hpp"
#include "searchers/filter/sieve_probe-inl.hpp"

#if HWY_TARGET != HWY_SCALAR
namespace manymatch::HWY_NAMESPACE {

template <uint32_t Stride>
constexpr std::array<Probe, 4> bloom_probes{probe_bloom<Stride, 1>, probe_bloom<Stride, 2>,
                                            probe_bloom<Stride, 3>, probe_bloom<Stride, 4>};

Probe choose_vector_probe(const FilterGroup& group) {
  const GroupShape& shape = group.shape;
  constexpr std::array by_stride{bloom_probes<1>, bloom_probes<2>, bloom_probes<4>, bloom_probes<8>,
                                 bloom_probes<16>};
  return by_stride[std::countr_zero(shape.stride)][(shape.width - 1) / 4];
}

SievedProbe vector_sieved_probe() { return probe_sieved; }

}  // namespace manymatch::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace manymatch {
namespace {

template <size_t Quarters>
uint32_t probe_one_by_one(const FilterGroup& group, const uint8_t* text, uint32_t from, uint32_t to,
                          Candidates& candidates) {
  const GroupShape shape = group.shape;
  const WindowMask mask = group.window_mask;
  const uint32_t* const words = group.bloom.data();
  uint32_t size = 0;
  for (; from < to && size < Candidates::batch_size; from += shape.stride) {
    const uint32_t hash = bloom::hash<Quarters>(text + from, mask);
    candidates.positions[size] = from;
    size += (bloom::word_bits(hash) & ~words[bloom::word_index(hash, shape.bloom_index_bits)]) == 0;
  }
  candidates.size = size;
  return from;
}

Probe choose_portable_probe(const FilterGroup& group) {
  constexpr std::array<Probe, 4> by_quarters{probe_one_by_one<1>, probe_one_by_one<2>,
                                             probe_one_by_one<3>, probe_one_by_one<4>};
  return by_quarters[(group.shape.width - 1) / 4];
}

SievedProbe no_sieved_probe() { return nullptr; }
void keep_all(const FilterGroup& /*group*/, const uint8_t* /*text*/, Candidates& /*candidates*/) {}

}  // namespace

Probe choose_probe(const FilterGroup& group, Target target) {
  static constexpr auto choosers = MANYMATCH_KERNELS(choose_portable_probe, choose_vector_probe);
  return kernel_for(target, choosers)(group);
}

void keep_in_bloom(const FilterGroup& group, const uint8_t* text, Target target,
                   Candidates& candidates) {
  static constexpr auto kernels = MANYMATCH_KERNELS(keep_all, keep_those_in_bloom);
  kernel_for(target, kernels)(group, text, candidates);
}

SievedProbe choose_sieved_probe(Target target) {
  static constexpr auto choosers = MANYMATCH_KERNELS(no_sieved_probe, vector_sieved_probe);
  return kernel_for(target, choosers)();
}

}  // namespace manymatch
#endif
