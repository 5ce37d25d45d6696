// Finds the IP addresses in a text, and looks each up in a set's ranges.
//
// A vector pass marks the separators that may be an address's first. Each of those is then read in
// bounded time, so endless digits, dots or colons cost only a constant more.
#pragma once

#include <algorithm>
#include <span>

#include "finders/finder_traits.hpp"
#include "indicators/range_table.hpp"
#include "manymatch/match.hpp"
#include "support/target.hpp"

namespace manymatch {

struct AddressRanges {
  // Six groups of four digits, and an IPv4 address.
  static constexpr uint32_t longest_match = 45;

  RangeTable<Ipv4> ipv4;
  RangeTable<Ipv6> ipv6;

  bool empty() const { return ipv4.empty() && ipv6.empty(); }
  FinderTraits traits() const { return {"address ranges", longest_match, true}; }
  std::unique_ptr<Cursor> make_cursor() const;

  // How much text to give find() at a time, so that it appends only some thousands of matches
  // however many ranges hold an address.
  uint32_t text_for_a_batch() const {
    return std::clamp((1U << 16) / std::max({ipv4.depth(), ipv6.depth(), 1U}), 1U, 8192U);
  }

  // Appends the matches that start in [from, to), in order, with offsets from `begin`. `begin` and
  // `end` are the record's edges, or at least indicator_context_bytes from any such match. A View's
  // margins lie around them.
  void find(const uint8_t* begin, const uint8_t* from, const uint8_t* to, const uint8_t* end,
            Target target, std::vector<Match>& out) const;

  static auto fields(auto& self) { return std::tie(self.ipv4, self.ipv6); }
};

// An indicator of type `addresses`.
struct NumberedRange {
  std::string_view sought;
  uint32_t pattern;
};

AddressRanges build_address_ranges(std::span<const NumberedRange> ranges);

}  // namespace manymatch
