// Reads the IP address that starts at a place in a text, if it is not part of something longer.
// The text must have a View's margins.
#pragma once

#include <optional>

#include "indicators/address.hpp"
#include "indicators/surroundings.hpp"

namespace manymatch {

template <class Address>
struct SpeltAddress {
  Address address;
  const uint8_t* stop;
};

// Four octets, which may be padded with zeros.
[[gnu::always_inline]] inline std::optional<SpeltAddress<Ipv4>> read_dotted_quad(
    const Surroundings& text, const uint8_t* at) {
  Ipv4 address = 0;
  bool is_valid = true;
  // An octet's length is a coin toss, so nothing here branches on it.
#pragma GCC unroll 4
  for (int octet = 0; octet < 4; ++octet) {
    if (octet > 0) is_valid &= *at++ == '.';
    const uint32_t digits = load<uint32_t>(at) ^ 0x30303030;
    const uint32_t others = ((digits + 0x76767676) | digits) & 0x808080;
    ptrdiff_t length = std::countr_zero(others | 0x1000000) / 8;
    if (octet == 3) length = std::clamp<ptrdiff_t>(text.end - at, 0, length);
    const uint32_t aligned = digits << (8 * (3 - length));
    const uint32_t value = (aligned & 15) * 100 + (aligned >> 8 & 15) * 10 + (aligned >> 16 & 15);
    is_valid &= (value <= 255) & (length > 0);
    address = address << 8 | value;
    at += length;
  }
  if (!is_valid) return std::nullopt;
  return {{address, at}};
}

std::optional<SpeltAddress<Ipv6>> read_whole_ipv6(const Surroundings& text, const uint8_t* start);

template <class Address>
std::optional<SpeltAddress<Address>> read_whole_address(const Surroundings& text,
                                                        const uint8_t* start) {
  std::optional<SpeltAddress<Address>> found;
  if constexpr (std::is_same_v<Address, Ipv6>) {
    found = read_whole_ipv6(text, start);
  } else {
    found = read_dotted_quad(text, start);
    if (found && (!text.opens_ipv4(start) || is_alphanumeric(text.after(found->stop))))
      found.reset();
  }
  return found && !text.opens_within_escape(start, found->stop) ? found : std::nullopt;
}

}  // namespace manymatch
