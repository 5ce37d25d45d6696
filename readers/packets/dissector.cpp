// Each function takes the bytes from one header on, and hands what follows it to the next.
#include "packets/dissector.hpp"

#include <netinet/in.h>

#include <functional>

#include "packets/header_fields.hpp"
#include "packets/omissions.hpp"

namespace manymatch::readers {
namespace {

constexpr size_t ethernet_header_size = 14;
constexpr size_t longest_ethernet_payload = 1500;

class Dissector {
 public:
  using Layer = Payload (Dissector::*)(std::string_view);

  Dissector(const Route& route, bool for_reassembly, std::endian file_order = std::endian::big)
      : route_(route), for_reassembly_(for_reassembly), file_order_(file_order) {}

  // The numbers are the LINKTYPE_ values of tcpdump.org. Null for others.
  static Layer link_layer(size_t link_type) {
    switch (link_type) {
      case 0:    // NULL
      case 108:  // LOOP
        return &Dissector::loopback;
      case 1:
        return &Dissector::ethernet;
      case 9:   // PPP
      case 50:  // PPP_HDLC
        return &Dissector::ppp;
      case 12:  // RAW, as old files number it.
      case 101:
      case 228:  // IPV4
      case 229:  // IPV6
        return &Dissector::ip;
      case 51:
        return &Dissector::pppoe;
      case 104:  // C_HDLC
        return &Dissector::typed_header<2, 4>;
      case 113:  // LINUX_SLL
        return &Dissector::typed_header<14, 16>;
      case 239:
        return &Dissector::nflog;
      case 276:  // LINUX_SLL2
        return &Dissector::typed_header<0, 20>;
      default:
        return nullptr;
    }
  }

  static Layer ip_layer(size_t protocol) {
    switch (protocol) {
      case IPPROTO_TCP:
        return &Dissector::tcp;
      case IPPROTO_UDP:
        return &Dissector::udp;
      case IPPROTO_ICMP:
      case IPPROTO_ICMPV6:
        return &Dissector::icmp;
      case IPPROTO_IPIP:
      case IPPROTO_IPV6:
        return &Dissector::ip;
      case IPPROTO_GRE:
        return &Dissector::gre;
      case 137:  // MPLS
        return &Dissector::mpls;
      case IPPROTO_HOPOPTS:
      case IPPROTO_ROUTING:
      case IPPROTO_DSTOPTS:
        return &Dissector::extension<8>;
      case IPPROTO_AH:
        return &Dissector::extension<4>;
      case IPPROTO_FRAGMENT:
        return &Dissector::ipv6_fragment;
      default:
        return nullptr;
    }
  }

  Payload run(Layer first, std::string_view bytes) {
    Payload payload = enter(first, bytes);
    payload.route = route_;
    return payload;
  }

  static Payload unreadable(std::string_view cause) {
    return {.type = Payload::Type::unreadable, .cause = cause};
  }

 private:
  Payload enter(Layer layer, std::string_view bytes) {
    constexpr uint32_t max_layers = 64;  // Bounds the recursion.
    if (bytes.empty()) return {.bytes = bytes};
    if (!layer) return unreadable(omission::unknown_protocol);
    if (++route_.layers > max_layers) return unreadable(omission::malformed);
    return std::invoke(layer, this, bytes);
  }

  // A wrong guess leaves no trace, but for the count of layers, which bounds the guessing.
  Payload try_to_enter(Layer layer, std::string_view bytes) {
    Dissector trial = *this;
    const Payload payload = trial.enter(layer, bytes);
    if (payload.is_readable()) *this = trial;
    route_.layers = trial.route_.layers;
    return payload;
  }

  static Layer ether_layer(size_t ether_type) {
    switch (ether_type) {
      case 0x0800:  // IPv4
      case 0x86DD:  // IPv6
        return &Dissector::ip;
      case 0x8100:  // A VLAN,
      case 0x88A8:  // a provider's,
      case 0x9100:  // and the number that it had before the standard.
        return &Dissector::typed_header<2, 4>;
      case 0x6558:  // Transparent bridging.
        return &Dissector::ethernet;
      case 0x880B:
        return &Dissector::ppp;
      case 0x8847:
      case 0x8848:
        return &Dissector::mpls;
      case 0x8864:
        return &Dissector::pppoe;
      case erspan_2_type:
        return &Dissector::erspan_2;
      case 0x22EB:
        return &Dissector::erspan_3;
      default:
        return ether_type <= longest_ethernet_payload ? &Dissector::snap
                                                      : nullptr;  // In 802.3 it is a length.
    }
  }

  // Drops the link layer's padding. A length of 0 was left for the network card to fill in.
  static std::string_view limited(std::string_view bytes, size_t length) {
    return length == 0 ? bytes : bytes.substr(0, length);
  }

  // Links

  // A header of `size` bytes that has an EtherType at `type_at`.
  template <size_t type_at, size_t size>
  Payload typed_header(std::string_view bytes) {
    return enter(ether_layer(field16(bytes, type_at)), past(bytes, size));
  }

  Payload ethernet(std::string_view bytes) { return typed_header<12, 14>(bytes); }

  Payload snap(std::string_view bytes) {
    if (!bytes.starts_with("\xAA\xAA\x03")) return unreadable(omission::unknown_protocol);
    return typed_header<6, 8>(bytes);
  }

  Payload loopback(std::string_view bytes) { return enter(&Dissector::ip, past(bytes, 4)); }

  Payload nflog(std::string_view bytes) {
    constexpr size_t packet_attribute = 9;
    for (bytes = past(bytes, 4); !bytes.empty();) {
      const size_t length = field16(bytes, 0, file_order_);
      if (length < 4) return unreadable(omission::malformed);
      if (field16(bytes, 2, file_order_) == packet_attribute) {
        return enter(&Dissector::ip, past(bytes.substr(0, length), 4));
      }
      bytes = past(bytes, (length + 3) / 4 * 4);
    }
    return {.bytes = bytes};
  }

  Payload pppoe(std::string_view bytes) { return enter(&Dissector::ppp, past(bytes, 6)); }

  Payload ppp(std::string_view bytes) {
    if (bytes.starts_with("\xFF\x03")) bytes = past(bytes, 2);
    const bool is_short = field8(bytes, 0) % 2 == 1;  // Its first byte, 0, was left out.
    const size_t protocol = is_short ? field8(bytes, 0) : field16(bytes, 0);
    bytes = past(bytes, is_short ? 1 : 2);
    if (protocol == 0x21 || protocol == 0x57) return enter(&Dissector::ip, bytes);
    return enter(protocol == 0x281 || protocol == 0x283 ? &Dissector::mpls : nullptr, bytes);
  }

  // Tunnels

  // Nothing names what follows the labels: IP, or Ethernet with or without a control word. An
  // Ethernet address may open as an IP header does, but will hardly spell the packet's length too.
  Payload mpls(std::string_view bytes) {
    for (bool is_bottom = false; !is_bottom && !bytes.empty(); bytes = past(bytes, 4)) {
      is_bottom = (field8(bytes, 2) & 1) != 0;
    }
    if (field8(bytes, 0) >> 4 == 0) {
      const Payload payload = try_to_enter(&Dissector::ethernet, past(bytes, 4));
      return payload.is_readable() ? payload : enter(&Dissector::ethernet, bytes);
    }
    const bool is_ip =
        has_length_of_ip(bytes) && !has_length_of_ip(past(bytes, ethernet_header_size));
    const Payload payload = is_ip ? unreadable({}) : try_to_enter(&Dissector::ethernet, bytes);
    return payload.is_readable() ? payload : enter(&Dissector::ip, bytes);
  }

  static bool has_length_of_ip(std::string_view bytes) {
    const size_t version = field8(bytes, 0) >> 4;
    return (version == 4 && field16(bytes, 2) == bytes.size()) ||
           (version == 6 && field16(bytes, 4) + 40 == bytes.size());
  }

  Payload gre(std::string_view bytes) {
    enum : size_t { checksum = 0x8000, routing = 0x4000, key = 0x2000, sequence = 0x1000 };
    enum : size_t { acknowledgement = 0x80, version = 7 };
    const size_t flags = field16(bytes, 0);
    const size_t type = field16(bytes, 2);
    if (flags & routing) return unreadable(omission::unknown_protocol);
    // In version 1, which is PPTP, half of the key is a length.
    if (flags & key && !(flags & version)) route_.tunnel = field32(bytes, flags & checksum ? 8 : 4);
    const size_t words = 1 + std::popcount(flags & (checksum | key | sequence | acknowledgement));
    const bool is_erspan_1 = type == erspan_2_type && !(flags & sequence);  // It has no header.
    return enter(is_erspan_1 ? &Dissector::ethernet : ether_layer(type), past(bytes, 4 * words));
  }

  Payload erspan_2(std::string_view bytes) { return enter(&Dissector::ethernet, past(bytes, 8)); }

  Payload erspan_3(std::string_view bytes) {
    const bool holds_ip = (field8(bytes, 10) >> 2 & 0x1F) == 2;
    const bool has_subheader = (field8(bytes, 11) & 1) != 0;
    return enter(holds_ip ? &Dissector::ip : &Dissector::ethernet,
                 past(bytes, has_subheader ? 20 : 12));
  }

  Payload vxlan(std::string_view bytes) {
    route_.tunnel = field32(bytes, 4);
    return enter(&Dissector::ethernet, past(bytes, 8));
  }

  Payload geneve(std::string_view bytes) {
    route_.tunnel = field32(bytes, 4);
    return enter(ether_layer(field16(bytes, 2)), past(bytes, 8 + (field8(bytes, 0) & 0x3F) * 4));
  }

  // Mobile networks' user plane (3GPP TS 29.281).
  Payload gtp(std::string_view bytes) {
    enum : size_t { has_extensions = 4, has_options = 7, version_1 = 0x30, carries_packet = 255 };
    const size_t flags = field8(bytes, 0);
    if ((flags & 0xF0) != version_1 || field8(bytes, 1) != carries_packet) {
      return unreadable(omission::unknown_protocol);
    }
    route_.tunnel = field32(bytes, 4);
    size_t header = flags & has_options ? 12 : 8;
    // An extension opens with its size in words, and ends with the type of the next, or 0.
    while (flags & has_extensions && field8(bytes, header - 1) != 0) {
      if (field8(bytes, header) == 0) return unreadable(omission::malformed);
      header += 4 * field8(bytes, header);
    }
    return enter(&Dissector::ip, past(bytes, header));
  }

  // IP

  Payload ip(std::string_view bytes) {
    const size_t version = field8(bytes, 0) >> 4;
    if (version == 4) return ipv4(bytes);
    return version == 6 ? ipv6(bytes) : unreadable(omission::unknown_protocol);
  }

  void note_addresses(std::string_view pair) {
    route_.addresses = pair;
    if (route_.outer_addresses.empty()) route_.outer_addresses = pair;
  }

  Payload ipv4(std::string_view bytes) {
    const size_t header = (field8(bytes, 0) & 0x0F) * 4;
    const size_t length = field16(bytes, 2);
    if (header < 20 || (length != 0 && length < header)) return unreadable(omission::malformed);
    note_addresses(past(bytes, 12).substr(0, 8));
    route_.lacks_bytes |= length > bytes.size();
    const size_t protocol = field8(bytes, 9);
    const size_t place = field16(bytes, 6);
    // Only in IPv4 is the protocol part of a datagram's identity.
    return fragment(protocol, protocol << 16 | field16(bytes, 4), (place & 0x1FFF) * 8,
                    (place & 0x2000) == 0, past(limited(bytes, length), header));
  }

  Payload ipv6(std::string_view bytes) {
    note_addresses(past(bytes, 8).substr(0, 32));
    route_.lacks_bytes |= field16(bytes, 4) + 40 > bytes.size();
    return enter(ip_layer(field8(bytes, 6)), limited(past(bytes, 40), field16(bytes, 4)));
  }

  template <size_t length_unit>
  Payload extension(std::string_view bytes) {
    return enter(ip_layer(field8(bytes, 0)), past(bytes, 8 + field8(bytes, 1) * length_unit));
  }

  Payload ipv6_fragment(std::string_view bytes) {
    const size_t place = field16(bytes, 2);
    return fragment(field8(bytes, 0), field32(bytes, 4), place & 0xFFF8, (place & 1) == 0,
                    past(bytes, 8));
  }

  Payload fragment(uint8_t protocol, uint32_t id, uint32_t offset, bool is_last,
                   std::string_view bytes) {
    if (offset == 0 && is_last) return enter(ip_layer(protocol), bytes);
    if (offset == 0 && !for_reassembly_) {
      const FirstFragment first{route_, id, bytes};
      Payload payload = enter(ip_layer(protocol), bytes);
      payload.first_fragment = first;
      return payload;
    }
    return {.type = Payload::Type::ip_fragment,
            .bytes = bytes,
            .id = id,
            .position = offset,
            .protocol = protocol,
            .closes = is_last};
  }

  // Transports

  Payload icmp(std::string_view bytes) { return {.bytes = past(bytes, 8)}; }

  Payload udp(std::string_view bytes) {
    const size_t length = field16(bytes, 4);
    if (length != 0 && length < 8) return unreadable(omission::malformed);
    const std::string_view contents = past(limited(bytes, length), 8);
    if (const Layer tunnel = udp_layer(field16(bytes, 2))) {
      Payload inner = try_to_enter(tunnel, contents);
      inner.carrier = contents;
      if (inner.is_readable()) return inner;
    }
    return {.bytes = contents, .id = static_cast<uint32_t>(field32(bytes, 0))};
  }

  static Layer udp_layer(size_t destination_port) {
    switch (destination_port) {
      case 4789:
      case 8472:  // Linux's default, which is older than the standard.
        return &Dissector::vxlan;
      case 2152:
        return &Dissector::gtp;
      case 6081:
        return &Dissector::geneve;
      default:
        return nullptr;
    }
  }

  Payload tcp(std::string_view bytes) {
    enum : size_t { fin = 1, syn = 2, rst = 4 };
    constexpr size_t least_header = 20;
    if (bytes.size() < least_header) return {.bytes = past(bytes, least_header)};
    const size_t header = (field8(bytes, 12) >> 4) * 4;
    if (header < least_header) return unreadable(omission::malformed);
    const size_t flags = field8(bytes, 13);
    const bool opens = (flags & syn) != 0;  // It takes a sequence number of its own.
    return {.type = Payload::Type::tcp_segment,
            .bytes = past(bytes, header),
            .id = static_cast<uint32_t>(field32(bytes, 0)),
            .position = static_cast<uint32_t>(field32(bytes, 4) + opens),
            .opens = opens,
            .closes = (flags & fin) != 0,
            .resets = (flags & rst) != 0};
  }

  static constexpr size_t erspan_2_type = 0x88BE;

  Route route_;
  bool for_reassembly_;
  std::endian file_order_;
};

}  // namespace

bool is_known_link(size_t link_type) { return Dissector::link_layer(link_type) != nullptr; }

Payload dissect_frame(const Frame& frame, bool for_reassembly) {
  const Dissector::Layer link = Dissector::link_layer(frame.link_type);
  if (!link) return Dissector::unreadable(omission::unknown_link);
  return Dissector({}, for_reassembly, frame.file_order).run(link, frame.bytes);
}

Payload dissect_datagram(const Route& route, size_t protocol, std::string_view contents) {
  return Dissector(route, true).run(Dissector::ip_layer(protocol), contents);
}

}  // namespace manymatch::readers
