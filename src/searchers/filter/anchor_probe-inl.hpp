// Lists the anchors of anchors.hpp. Highway includes this once for each target.
#if defined(MANYMATCH_ANCHOR_PROBE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_ANCHOR_PROBE_INL
#undef MANYMATCH_ANCHOR_PROBE_INL
#else
#define MANYMATCH_ANCHOR_PROBE_INL
#endif

#include "searchers/filter/probe.hpp"
#include "searchers/step_list-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

template <uint32_t Leaders>
class AnchorSteps {
 public:
  static constexpr bool skips = false;

  HWY_INLINE AnchorSteps(const Anchor& anchor, const uint8_t* text)
      : byte_(hn::Set(bytes, anchor.byte)), text_(text) {}

  HWY_INLINE uint64_t operator()(size_t at) const {
    uint64_t anchors = step_bits([&](uint32_t first) HWY_ATTR {
      return hn::Eq(hn::LoadU(bytes, text_ + at + first), byte_);
    });
    static_assert(Anchor::furthest_leader == 4);
    for (uint32_t leader = 0; leader < Leaders; ++leader) {
      // The byte before the step is taken for one, which costs less than looking.
      uint64_t led = anchors << 1 | 1;
      led |= led << 1;
      anchors &= led | led << 2;
    }
    return anchors;
  }

 private:
  Bytes byte_;
  const uint8_t* text_;
};

inline uint32_t list_anchors(const Anchor& anchor, const uint8_t* text, uint32_t from, uint32_t to,
                             Candidates& anchors) {
  static_assert(Anchor::most_leaders == 2);
  if (anchor.leaders == 0)
    return list_candidates(AnchorSteps<0>(anchor, text), text, from, to, anchors);
  if (anchor.leaders == 1)
    return list_candidates(AnchorSteps<1>(anchor, text), text, from, to, anchors);
  return list_candidates(AnchorSteps<2>(anchor, text), text, from, to, anchors);
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
