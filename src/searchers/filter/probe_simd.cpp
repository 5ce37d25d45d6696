// Compiles the probes for each target and shape, and picks one.
#include "searchers/filter/bloom.hpp"
#include "searchers/filter/probe.hpp"
#include "support/highway_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "searchers/filter/probe_simd.cpp"
#include <hwy/foreach_target.h>

#include "searchers/filter/anchor_probe-inl.hpp"
#include "searchers/filter/bloom_probe-inl.hpp"
#include "searchers/filter/listed_probe-inl.hpp"
#include "searchers/filter/sieve_probe-inl.hpp"

#if HWY_TARGET != HWY_SCALAR
namespace manymatch::HWY_NAMESPACE {

template <uint32_t Stride, bool IsPaired, bool Gathers>
constexpr std::array<Probe, 4> bloom_probes{
    probe_bloom<Stride, 1, IsPaired, Gathers>, probe_bloom<Stride, 2, IsPaired, Gathers>,
    probe_bloom<Stride, 3, IsPaired, Gathers>, probe_bloom<Stride, 4, IsPaired, Gathers>};

template <bool Gathers>
GroupProbes probes_for(const GroupShape& shape) {
  static constexpr std::array single{
      bloom_probes<1, false, Gathers>, bloom_probes<2, false, Gathers>,
      bloom_probes<4, false, Gathers>, bloom_probes<8, false, Gathers>,
      bloom_probes<16, false, Gathers>};
  static constexpr std::array paired{bloom_probes<1, true, Gathers>, bloom_probes<2, true, Gathers>,
                                     bloom_probes<4, true, Gathers>};
  static constexpr std::array listed{keep_in_bloom<1, Gathers>, keep_in_bloom<2, Gathers>,
                                     keep_in_bloom<3, Gathers>, keep_in_bloom<4, Gathers>};
  const int stride_bits = std::countr_zero(shape.stride);
  const uint32_t last_quarter = (shape.hashed_width() - 1) / 4;
  return {(shape.is_paired ? paired[stride_bits] : single[stride_bits])[last_quarter],
          listed[last_quarter], list_sieved, list_anchors};
}

GroupProbes choose_vector_probes(const GroupShape& shape) {
  constexpr bool may_gather = HWY_TARGET == HWY_AVX3_DL;
  return may_gather && has_fast_gather() ? probes_for<may_gather>(shape) : probes_for<false>(shape);
}

}  // namespace manymatch::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace manymatch {
namespace {

// A window is tested as the second of a pair.
template <size_t Quarters, bool IsPaired>
uint32_t probe_one_by_one(const FilterGroup& group, const uint8_t* text, uint32_t from, uint32_t to,
                          Candidates& candidates) {
  const GroupShape shape = group.shape;
  const WindowMask mask = group.hashed_mask;
  const uint32_t* const words = group.bloom.data();
  uint32_t size = 0;
  for (; from < to && size < Candidates::batch_size; from += shape.stride) {
    const uint32_t hash = bloom::hash<Quarters>(text + from, mask);
    candidates.positions[size] = from;
    const uint32_t edge =
        IsPaired ? load<uint32_t>(text + from + shape.width - bloom::edge_width) : 0;
    size += (bloom::word_bits(hash, edge) &
             ~words[bloom::word_index(hash, shape.bloom_index_bits)]) == 0;
  }
  candidates.size = size;
  return from;
}

template <bool IsPaired>
constexpr std::array<Probe, 4> portable_probes{
    probe_one_by_one<1, IsPaired>, probe_one_by_one<2, IsPaired>, probe_one_by_one<3, IsPaired>,
    probe_one_by_one<4, IsPaired>};

GroupProbes choose_portable_probes(const GroupShape& shape) {
  return {(shape.is_paired ? portable_probes<true>
                           : portable_probes<false>)[(shape.hashed_width() - 1) / 4]};
}

}  // namespace

GroupProbes choose_probes(const GroupShape& shape, Target target) {
  static constexpr auto choosers = MANYMATCH_KERNELS(choose_portable_probes, choose_vector_probes);
  return kernel_for(target, choosers)(shape);
}

}  // namespace manymatch
#endif
