// Finds the payload in a packet, through its link layer and any tunnels.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "packets/capture_file.hpp"

namespace manymatch::readers {

// What the headers so far have said.
struct Route {
  std::string_view addresses{};        // The source and the destination in the innermost IP header.
  std::string_view outer_addresses{};  // The same in the outermost.
  uint32_t tunnel = 0;  // Networks that have different tunnel keys may share addresses.
  uint32_t layers = 0;
  bool lacks_bytes = false;  // An IP header gives a length that is more than there is.
};

// The first fragment of a datagram, whose headers have been read on through.
struct FirstFragment {
  Route route;
  uint32_t id;
  std::string_view contents;
};

struct Payload {
  enum class Type { whole, tcp_segment, ip_fragment, unreadable };

  Type type = Type::whole;
  std::string_view bytes{};  // As much as was captured.
  std::string_view cause{};  // Why it is unreadable: an omission.
  // The payload of the UDP tunnel that it came in, if any, inner headers and all.
  std::string_view carrier{};
  std::optional<FirstFragment> first_fragment{};  // The outermost.
  Route route{};
  uint32_t id = 0;  // The two ports, or a fragment's identification.

  // The rest places a segment or a fragment.
  uint32_t position = 0;  // The first byte's sequence number, or its offset in the datagram.
  uint8_t protocol = 0;   // Of the datagram's contents.
  bool opens = false;     // SYN
  bool closes = false;    // FIN, or no more fragments.
  bool resets = false;    // RST

  bool is_readable() const { return type != Type::unreadable; }
  // By its ports: those of DNS itself, of its multicast form, and of LLMNR.
  bool is_dns() const {
    const auto is_dns_port = [](uint32_t port) {
      return port == 53 || port == 5353 || port == 5355;
    };
    return type != Type::ip_fragment && (is_dns_port(id >> 16) || is_dns_port(id & 0xFFFF));
  }
  // What is searched of a packet by itself.
  std::string_view searched() const { return carrier.empty() ? bytes : carrier; }
  bool is_bare_acknowledgement() const { return bytes.empty() && !opens && !closes && !resets; }
};

bool is_known_link(size_t link_type);

// For reassembly, this stops at any fragment. Otherwise it stops only at fragments after the
// first, which have no further headers.
Payload dissect_frame(const Frame& frame, bool for_reassembly);
// Goes on with the contents of a datagram whose fragments have been joined.
Payload dissect_datagram(const Route& route, size_t protocol, std::string_view contents);

}  // namespace manymatch::readers
