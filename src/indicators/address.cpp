#include "indicators/address.hpp"

#include <arpa/inet.h>

#include <array>
#include <charconv>
#include <string>

#include "indicators/characters.hpp"

namespace manymatch {
namespace {

// The bits that a prefix's length, or its mask, leaves free.
template <class Address>
std::optional<Address> parse_host_bits(std::string_view spelling) {
  if (const auto mask = parse_address<Address>(spelling)) {
    const Address free = ~*mask;
    return (free & (free + 1)) == 0 ? std::optional(free) : std::nullopt;
  }
  unsigned length = 0;
  const char* const end = spelling.data() + spelling.size();
  const auto [stop, fault] = std::from_chars(spelling.data(), end, length);
  if (stop != end || fault != std::errc() || length > address_bits<Address>) return std::nullopt;
  return length == address_bits<Address> ? 0 : ~Address{0} >> length;
}

}  // namespace

std::string without_padding(std::string_view address) {
  constexpr size_t octet_digits = 3;
  if (address.find('.') == std::string_view::npos) return std::string(address);
  std::string plain(address.substr(0, address.rfind(':') + 1));
  for (std::string_view rest = address.substr(plain.size()); !rest.empty();) {
    const size_t digits = std::min(rest.find('.'), rest.size());
    size_t zeros = 0;
    while (digits <= octet_digits && zeros + 1 < digits && rest[zeros] == '0') ++zeros;
    plain += rest.substr(zeros, digits + 1 - zeros);
    rest.remove_prefix(std::min(digits + 1, rest.size()));
  }
  return plain;
}

template <class Address>
std::optional<Address> parse_address(std::string_view spelling) {
  constexpr bool is_ipv4 = std::is_same_v<Address, Ipv4>;
  const auto fits = [](char byte) {
    return byte == '.' || (is_ipv4 ? is_digit(byte) : is_hex_digit(byte) || byte == ':');
  };
  std::array<uint8_t, sizeof(Address)> octets{};
  if (!std::ranges::all_of(spelling, fits) ||
      inet_pton(is_ipv4 ? AF_INET : AF_INET6, without_padding(spelling).c_str(), octets.data()) !=
          1) {
    return std::nullopt;
  }
  Address address = 0;
  for (const uint8_t octet : octets) address = address << 8 | octet;
  return address;
}

std::string spell_ipv6(Ipv6 address) {
  std::array<uint8_t, sizeof address> octets{};
  for (size_t at = octets.size(); at-- > 0; address >>= 8)
    octets[at] = static_cast<uint8_t>(address);
  std::array<char, INET6_ADDRSTRLEN> text{};
  return inet_ntop(AF_INET6, octets.data(), text.data(), text.size());
}

template <class Address>
std::optional<AddressRange<Address>> parse_range(std::string_view spelling) {
  const size_t cut = std::min(spelling.find('/'), spelling.find('-'));
  const auto first = parse_address<Address>(spelling.substr(0, cut));
  if (!first) return std::nullopt;
  if (cut == std::string_view::npos) return {{*first, *first}};
  if (spelling[cut] == '-') {
    const auto last = parse_address<Address>(spelling.substr(cut + 1));
    if (!last || *last < *first) return std::nullopt;
    return {{*first, *last}};
  }
  const auto free = parse_host_bits<Address>(spelling.substr(cut + 1));
  if (!free) return std::nullopt;
  return {{*first & ~*free, *first | *free}};
}

bool is_range(std::string_view spelling) {
  return parse_range<Ipv4>(spelling) || parse_range<Ipv6>(spelling);
}

template std::optional<Ipv4> parse_address(std::string_view);
template std::optional<Ipv6> parse_address(std::string_view);
template std::optional<AddressRange<Ipv4>> parse_range(std::string_view);
template std::optional<AddressRange<Ipv6>> parse_range(std::string_view);

}  // namespace manymatch
