// One indicator, taken apart. All that have a host share one form, of which any other part may be
// missing:
//
//   https://   sales@   bad.example   :8080   /gate?id=1
//   scheme     mailbox  host          port    path
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace manymatch {

// It views the text that it was read from.
struct Indicator {
  enum class Type : uint8_t {
    plain,
    hash,
    addresses,  // A range, or an IPv6 address alone. It is no key: AddressRanges finds it.
    // These are the types of a host.
    domain,
    ipv4,
    ipv6,
  };

  Type type;
  std::string_view shown;     // The entry as cleaned.
  std::string_view scheme{};  // Without its "://".
  std::string_view mailbox{};
  std::string_view host{};  // Such as "bad.example" for "*.bad.example".
  std::string_view port{};  // With the ':' or '|' before it.
  std::string_view path{};  // And any query or fragment.
  // Of an international domain.
  std::string ascii_host{};
  std::string unicode_host{};
  // It has a domain's characters, but can name no host: "10.0.0.256", or a name in curly quotes.
  bool is_doubtful = false;

  bool is_url() const { return !scheme.empty() || !path.empty(); }
};

// Nothing if the word is of no known type. A name needs a dot, unless it is known to name a host.
std::optional<Indicator> recognize_indicator(std::string_view word, bool names_host = false);

// Feeds write a domain with its subdomains as *.NAME or .NAME, and zone files end it with a dot.
std::string_view bare_domain(std::string_view name);

}  // namespace manymatch
