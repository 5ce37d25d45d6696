// Finds the literals of ShortGroups. Highway includes this once for each target.
#if defined(MANYMATCH_GROUP_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANYMATCH_GROUP_SEARCH_INL
#undef MANYMATCH_GROUP_SEARCH_INL
#else
#define MANYMATCH_GROUP_SEARCH_INL
#endif

#include "short_texts/text_loads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

// A stretch of the text, split into nibbles once for all the groups.
class Nibbles {
 public:
  static constexpr size_t most_bytes = 2048;

  HWY_INLINE void fill(const ShortText& text, size_t first, size_t size) {
    // A load that spans two recent stores waits for both to reach the cache. So in a very short
    // text each tap gets a copy of its own, where in a longer one it reads the same row further
    // back.
    size <= 3 * step_bytes ? fill_rows<ShortGroup::most_taps>(text, first, size)
                           : fill_rows<1>(text, first, size);
    // A shuffle gives zero for this, so no literal ends past the text.
    const size_t last = (size - 1) / byte_lanes * byte_lanes;
    uint8_t* const lows = &nibbles_[byte_lanes + last];
    hn::Store(
        hn::IfThenElse(hn::FirstN(bytes, size - last), hn::Load(bytes, lows), hn::Set(bytes, 0x80)),
        bytes, lows);
  }

  // The group's literals that end at each of these positions, wherever they are placed.
  template <uint32_t Taps>
  HWY_INLINE Bytes ending_at(const ShortGroup& group, size_t at) const {
    const auto having = [&](uint32_t distance) HWY_ATTR {
      const uint8_t* const lows = &nibbles_[byte_lanes + distance * tap_spacing_ + at];
      return hn::And(hn::TableLookupBytesOr0(hn::LoadDup128(bytes, group.by_low[distance].data()),
                                             hn::LoadU(bytes, lows)),
                     hn::TableLookupBytes(hn::LoadDup128(bytes, group.by_high[distance].data()),
                                          hn::LoadU(bytes, lows + half)));
    };
    Bytes ending = having(0);
#pragma GCC unroll 2
    for (uint32_t distance = 1; distance < Taps; ++distance)
      ending = hn::And(ending, having(distance));
    return ending;
  }

 private:
  // The low nibbles come first, after a vector for those before the stretch, and then the high
  // ones.
  static constexpr size_t half = byte_lanes + most_bytes;

  template <uint32_t Rows>
  HWY_INLINE void fill_rows(const ShortText& text, size_t first, size_t size) {
    constexpr ptrdiff_t row_spacing = most_bytes / 4;
    tap_spacing_ = Rows == 1 ? -1 : row_spacing;
    const auto split = [&](size_t place, Bytes text_bytes) HWY_ATTR {
      const Bytes nibble = hn::Set(bytes, 15);
      hn::Store(hn::And(text_bytes, nibble), bytes, &nibbles_[place]);
      hn::Store(hn::And(shift_right_loosely<4>(text_bytes), nibble), bytes,
                &nibbles_[place + half]);
    };
    const auto store = [&](size_t at, const auto& load_back) HWY_ATTR {
#pragma GCC unroll 3
      for (uint32_t row = 0; row < Rows; ++row)
        split(byte_lanes + row * row_spacing + at, load_back(row));
    };
    const uint8_t* const start = text.bytes + first;
    // Only short literals can end at a text's first positions, and they allow any earlier byte.
    if (Rows == 1) split(0, first == 0 ? hn::Zero(bytes) : hn::LoadU(bytes, start - byte_lanes));
    size_t at = 0;
    if (Rows > 1 && first == 0) {
      const Bytes opening = text.size >= byte_lanes ? hn::LoadU(bytes, start) : load_last(text, 0);
      store(0, [&](uint32_t back) HWY_ATTR {
        return back == 0 ? opening : back == 1 ? moved_up<1>(opening) : moved_up<2>(opening);
      });
      at = byte_lanes;
    }
    for (; at + byte_lanes <= size; at += byte_lanes) {
      store(at, [&](uint32_t back) HWY_ATTR { return hn::LoadU(bytes, start + at - back); });
    }
    if (at < size)
      store(at, [&](uint32_t back) HWY_ATTR { return load_last(text, first + at - back); });
  }

  HWY_ALIGN std::array<uint8_t, 2 * half> nibbles_;
  ptrdiff_t tap_spacing_;
};

template <class Tag>
HWY_INLINE uint8_t or_of_lanes(Tag /*tag*/, hn::Vec<Tag> lanes) {
  if constexpr (hn::MaxLanes(Tag()) > 8) {
    constexpr hn::Half<Tag> half;
    return or_of_lanes(half, hn::Or(hn::LowerHalf(half, lanes), hn::UpperHalf(half, lanes)));
  } else {
    uint64_t word = hn::GetLane(hn::BitCast(hn::Repartition<uint64_t, Tag>(), lanes));
    word |= word >> 32;
    word |= word >> 16;
    return static_cast<uint8_t>(word | word >> 8);
  }
}

HWY_INLINE Bytes allowed_at(const ShortGroup& group, uint64_t position) {
  return hn::LoadU(bytes,
                   &group.allowed[std::min<uint64_t>(position, ShortGroup::masked_positions)]);
}

// Which of the group's literals end before `size` in the stretch that starts at `origin`.
template <uint32_t Taps>
HWY_INLINE uint8_t any_matches(const ShortGroup& group, const Nibbles& nibbles, uint64_t origin,
                               size_t size) {
  Bytes found = hn::Zero(bytes);
  size_t at = 0;
  for (; at < size && origin + at < ShortGroup::masked_positions; at += byte_lanes) {
    found = hn::OrAnd(found, nibbles.ending_at<Taps>(group, at), allowed_at(group, origin + at));
  }
  Bytes later = hn::Zero(bytes);
#pragma GCC unroll 2
  for (; at < size; at += byte_lanes) later = hn::Or(later, nibbles.ending_at<Taps>(group, at));
  found = hn::OrAnd(found, later, allowed_at(group, ShortGroup::masked_positions));
  return or_of_lanes(bytes, found);
}

// The same with each match's place, for a stretch that starts `first` bytes into the text.
template <uint32_t Taps>
HWY_NOINLINE void list_matches(const LiteralSet& set, const ShortGroup& group,
                               const Nibbles& nibbles, const ShortText& text, size_t first,
                               size_t size, Findings& findings) {
  uint8_t wanted = 0xFF;
  for (size_t at = 0; at < size; at += byte_lanes) {
    const Bytes ending =
        hn::And(nibbles.ending_at<Taps>(group, at), allowed_at(group, text.origin + first + at));
    const auto lanes_with_wanted = [&]() HWY_ATTR {
      return bits_of(hn::Ne(hn::And(ending, hn::Set(bytes, wanted)), hn::Zero(bytes)));
    };
    uint64_t lanes = lanes_with_wanted();
    if (lanes == 0) continue;
    HWY_ALIGN std::array<uint8_t, byte_lanes> by_lane;
    hn::Store(ending, bytes, by_lane.data());
    for (; lanes != 0; lanes &= lanes - 1) {
      const uint32_t lane = std::countr_zero(lanes);
      for (uint32_t bits = by_lane[lane] & wanted; bits != 0; bits &= bits - 1) {
        const Literal& literal = set.literals[group.literals[std::countr_zero(bits)]];
        const bool is_added = add_if_placed(literal, text, first + at + lane + 1, findings);
        if (is_added && !findings.wants_every_match()) wanted &= ~(bits & -bits);
      }
      if (!findings.wants_every_match()) lanes &= lanes_with_wanted() | uint64_t{1} << lane;
    }
  }
}

HWY_NOINLINE void search_groups(const LiteralSet& set, const ShortText& text, Findings& findings) {
  Nibbles nibbles;
  // The groups that reach furthest come first.
  const size_t needed = std::min<uint64_t>(
      text.size, set.groups.front().end - std::min(set.groups.front().end, text.origin));
  const bool wants_places = findings.wants_places();
  for (size_t first = 0; first < needed; first += Nibbles::most_bytes) {
    const uint64_t origin = text.origin + first;
    const size_t filled = std::min(needed - first, Nibbles::most_bytes);
    nibbles.fill(text, first, filled);
    for (const ShortGroup& group : set.groups) {
      if (group.end <= origin) break;
      if (group.begin >= origin + filled) continue;
      const size_t size = std::min<uint64_t>(filled, group.end - origin);
      const auto search = [&]<uint32_t Taps>() HWY_ATTR {
        if (wants_places || group.needs_check != 0) {
          return list_matches<Taps>(set, group, nibbles, text, first, size, findings);
        }
        for (uint32_t bits = any_matches<Taps>(group, nibbles, origin, size); bits != 0;
             bits &= bits - 1) {
          findings.add_pattern(group.patterns[std::countr_zero(bits)]);
        }
      };
      group.taps == 1   ? search.template operator()<1>()
      : group.taps == 2 ? search.template operator()<2>()
                        : search.template operator()<3>();
    }
  }
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
