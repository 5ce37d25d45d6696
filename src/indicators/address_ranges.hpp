// Finds the IP addresses in a text, and looks each up in a set's ranges.
//
// A vector pass marks the separators that may be an address's first. Each of those is then read in
// bounded time, so endless digits, dots or colons cost only a constant more.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "finders/finder_traits.hpp"
#include "indicators/range_table.hpp"
#include "support/target.hpp"

namespace manymatch {

// An address in a text, and the innermost of the blocks that hold it.
struct HeldAddress {
  const uint8_t* start;
  const uint8_t* stop;
  const RangeLink* links;
  uint32_t block;
};

struct AddressRanges {
  // Six groups of four digits, and an IPv4 address.
  static constexpr uint32_t longest_match = 45;

  RangeTable<Ipv4> ipv4;
  RangeTable<Ipv6> ipv6;
  RangeTable<Ipv4> mapped;  // What the IPv6 ranges within ::ffff:0:0/96 stand for.

  bool empty() const { return ipv4.empty() && ipv6.empty(); }
  FinderTraits traits() const { return {"address ranges", longest_match, true}; }
  std::unique_ptr<Cursor> make_cursor() const;

  // Appends the addresses in some range that start in [from, to), in order. `begin` and `end` are
  // the record's edges, or at least indicator_context_bytes from any such address. A View's margins
  // lie around them.
  void find(const uint8_t* begin, const uint8_t* from, const uint8_t* to, const uint8_t* end,
            Target target, std::vector<HeldAddress>& out) const;

  static auto fields(auto& self) { return std::tie(self.ipv4, self.ipv6, self.mapped); }
};

// An indicator of type `addresses`.
struct NumberedRange {
  std::string_view sought;
  uint32_t pattern;
};

AddressRanges build_address_ranges(std::span<const NumberedRange> ranges);

}  // namespace manymatch
