// IP addresses as numbers, and ranges of them as a list spells them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace manymatch {

using Ipv4 = uint32_t;
__extension__ using Ipv6 = unsigned __int128;

template <class Address>
inline constexpr unsigned address_bits = 8 * sizeof(Address);

template <class Address>
struct AddressRange {
  Address first;
  Address last;
};

// Zero-padded octets are decimal, as feeds and logs mean them, though some programs read octal.
template <class Address>
std::optional<Address> parse_address(std::string_view spelling);

// Reads ADDRESS, ADDRESS/LENGTH, ADDRESS/MASK or FIRST-LAST. Bits past a prefix are ignored, as
// routers ignore them. Nothing if it is none of these, in this family.
template <class Address>
std::optional<AddressRange<Address>> parse_range(std::string_view spelling);
// In either family.
bool is_range(std::string_view spelling);

// Drops the leading zeros from the octets of an IPv4 address, or of the one that ends an IPv6 one.
std::string without_padding(std::string_view address);
// The shortest spelling, which most programs print.
std::string spell_ipv6(Ipv6 address);

}  // namespace manymatch
