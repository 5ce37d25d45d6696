// Compiles the search of a LiteralSet for each target.
#include "short_texts/short_text.hpp"
#include "support/highway_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "short_texts/search_simd.cpp"
#include <hwy/foreach_target.h>

#include "short_texts/group_search-inl.hpp"
#include "short_texts/window_search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manymatch::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

template <class Probe>
void search_with(const LiteralSet& set, std::string_view searched, uint64_t origin,
                 Findings& findings) {
  ShortText text{bytes_of(searched), searched.size(), searched.size(), origin};
  HWY_ALIGN std::array<uint64_t, 2> tiny;
  if (text.size < ShortText::least_readable) {
    if (text.size == 0) return;
    // A later load is served at once only if one store wrote all its bytes.
    constexpr hn::Full128<uint64_t> pair;
    const auto [front, back] = words_of_tiny(text.bytes, text.size);
    hn::Store(hn::InterleaveLower(pair, hn::Set(pair, front), hn::Set(pair, back)), pair,
              tiny.data());
    text.bytes = reinterpret_cast<const uint8_t*>(tiny.data());
    text.readable = ShortText::least_readable;
  }
  if constexpr (!std::is_same_v<Probe, NoProbe>)
    search_windows(set, *std::get_if<Probe>(&set.probe), text, findings);
  search_openings(set, text, findings);
  if (!set.groups.empty()) search_groups(set, text, findings);
}

// A function for each probe has far less to set up than one for them all.
void search_literals(const LiteralSet& set, std::string_view text, uint64_t origin,
                     Findings& findings) {
  static constexpr auto by_probe =
      []<class... Probes>(std::type_identity<std::variant<Probes...>>) {
        return std::array{search_with<Probes>...};
      }(std::type_identity<WindowProbe>());
  by_probe[set.probe.index()](set, text, origin, findings);
}

#endif
}  // namespace manymatch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manymatch {
namespace {

void search_group_byte_by_byte(const LiteralSet& set, const ShortGroup& group,
                               const ShortText& text, Findings& findings) {
  for (size_t last = 0; last < text.size && text.origin + last < group.end; ++last) {
    uint32_t bits = 0xFF;
    for (uint32_t distance = 0; distance < group.taps && distance <= last; ++distance) {
      bits &= group.ending_with(text.bytes + last, distance);
    }
    for (; bits != 0; bits &= bits - 1) {
      add_if_placed(set.literals[group.literals[std::countr_zero(bits)]], text, last + 1, findings);
    }
  }
}

// The table's own tags are its probe.
void search_literals_byte_by_byte(const LiteralSet& set, std::string_view searched, uint64_t origin,
                                  Findings& findings) {
  if (searched.empty()) return;
  ShortText text{bytes_of(searched), searched.size(), searched.size(), origin};
  std::array<uint64_t, 2> tiny;
  if (text.size < ShortText::least_readable) {
    tiny = words_of_tiny(text.bytes, text.size);
    text = {reinterpret_cast<const uint8_t*>(tiny.data()), text.size, sizeof tiny, origin};
  }
  for (size_t position = 0; position + window_bytes <= text.size; ++position) {
    if (!set.windows.may_hold(text.word_at(position))) continue;
    compare_literals(set, set.windows, text, position, findings);
  }
  search_openings(set, text, findings);
  for (const ShortGroup& group : set.groups) search_group_byte_by_byte(set, group, text, findings);
}

}  // namespace

constinit const Kernels<LiteralSet::Search> LiteralSet::searchers =
    with_gaps_filled(MANYMATCH_KERNELS(search_literals_byte_by_byte, search_literals));

}  // namespace manymatch
#endif
