#include "indicators/address_ranges.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "indicators/address_reader.hpp"
#include "indicators/separators.hpp"

namespace manymatch {
namespace {

// Calls take(start, found) for each whole address that starts in [from, to).
template <class Address>
void read_addresses(const Surroundings& text, const uint8_t* from, const uint8_t* to, Target target,
                    const auto& take) {
  constexpr Notation notation = notation_of<Address>;
  const auto look_up = [&](const uint8_t* start) {
    if (start < from || start >= to) return;
    if (const auto found = read_whole_address<Address>(text, start)) take(start, *found);
  };

  std::array<uint32_t, separator_capacity> offsets;
  const uint8_t* const last = std::min(to + notation.group_digits, text.end);
  for (const uint8_t* piece = from; piece < last; piece += separator_piece) {
    const uint32_t size = std::min<size_t>(separator_piece, last - piece);
    const size_t count = find_separators(notation, piece, size, target, offsets.data());
    for (const uint32_t offset : std::span(offsets.data(), count)) {
      const uint8_t* const separator = piece + offset;
      const uint8_t* start = separator - digits_before(notation, text, separator);
      look_up(start);
      // An escape may end among the digits, as in %2010.0.0.1.
      if (!is_alphanumeric(text.before(start)) && !Surroundings::is_escape_mark(text.before(start)))
        continue;
      while (start < separator) look_up(++start);
    }
  }
}

}  // namespace

void AddressRanges::find(const uint8_t* begin, const uint8_t* from, const uint8_t* to,
                         const uint8_t* end, Target target, std::vector<HeldAddress>& out) const {
  const Surroundings text{begin, end};
  const size_t earlier = out.size();
  const auto look_up = [&](const auto& table, const uint8_t* start, const auto& found) {
    const uint32_t block = table.block_holding(found.address);
    if (block != RangeLink::none) out.push_back({start, found.stop, table.links(), block});
  };
  if (!ipv4.empty() || !mapped.empty()) {
    read_addresses<Ipv4>(text, from, to, target, [&](const uint8_t* start, const auto& found) {
      look_up(ipv4, start, found);
      // In ::ffff:192.0.2.1, it is the whole address that matches.
      if (!mapped.empty() && !equal_in_any_case(text.last(start, 5), "ffff:"))
        look_up(mapped, start, found);
    });
  }
  if (!ipv6.empty()) {
    read_addresses<Ipv6>(text, from, to, target, [&](const uint8_t* start, const auto& found) {
      look_up(ipv6, start, found);
    });
  }
  const std::span<HeldAddress> held = std::span(out).subspan(earlier);
  if (!std::ranges::is_sorted(held, {}, &HeldAddress::start))
    std::ranges::sort(held, {}, &HeldAddress::start);
}

AddressRanges build_address_ranges(std::span<const NumberedRange> ranges) {
  std::vector<RangeTable<Ipv4>::Entry> ipv4;
  std::vector<RangeTable<Ipv6>::Entry> ipv6;
  std::vector<RangeTable<Ipv4>::Entry> mapped;
  for (const auto& [sought, pattern] : ranges) {
    if (const auto range = parse_range<Ipv4>(sought)) ipv4.push_back({*range, pattern});
    const auto range = parse_range<Ipv6>(sought);
    if (!range) continue;
    ipv6.push_back({*range, pattern});
    if (range->first >> address_bits<Ipv4> == 0xFFFF &&
        range->last >> address_bits<Ipv4> == 0xFFFF) {
      mapped.push_back(
          {{static_cast<Ipv4>(range->first), static_cast<Ipv4>(range->last)}, pattern});
    }
  }
  assert(ipv4.size() + ipv6.size() == ranges.size());
  return {RangeTable<Ipv4>(ipv4), RangeTable<Ipv6>(ipv6), RangeTable<Ipv4>(mapped)};
}

}  // namespace manymatch
