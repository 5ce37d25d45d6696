#include "packets/indicator_values.hpp"

#include <arpa/inet.h>
#include <resolv.h>

#include <array>
#include <unordered_set>

#include "packets/header_fields.hpp"

namespace manymatch::readers {
namespace {

// Empty unless there are 4 bytes or 16.
std::string address_as_text(std::string_view bytes) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (bytes.size() == sizeof(in_addr) || bytes.size() == sizeof(in6_addr)) {
    const int family = bytes.size() == sizeof(in_addr) ? AF_INET : AF_INET6;
    inet_ntop(family, bytes.data(), text.data(), text.size());
  }
  return text.data();
}

void append_address_pair(std::string& values, std::string_view pair) {
  if (pair.size() != 2 * sizeof(in_addr) && pair.size() != 2 * sizeof(in6_addr)) return;
  (values += address_as_text(pair.substr(0, pair.size() / 2))) += '\n';
  (values += address_as_text(pair.substr(pair.size() / 2))) += '\n';
}

// The layout is that of RFC 1035: a header with counts, questions, and then resource records.
class DnsValueReader {
 public:
  explicit DnsValueReader(std::string& values) : values_(values) {}

  void read(std::string_view message) {
    message_ = message;
    const size_t questions = field16(message, 4);
    const size_t records = field16(message, 6) + field16(message, 8) + field16(message, 10);
    size_t at = NS_HFIXEDSZ;
    for (size_t item = 0; item < questions + records && at < message.size(); ++item) {
      at = read_name(at);
      if (item < questions) {
        at += NS_QFIXEDSZ;
      } else {
        const size_t size = field16(message, at + NS_RRFIXEDSZ - 2);
        read_data(field16(message, at), at + NS_RRFIXEDSZ, size);
        at += NS_RRFIXEDSZ + size;
      }
    }
  }

 private:
  // Returns where it ends, which is the message's end if it is malformed.
  size_t read_name(size_t at) {
    if (at >= message_.size()) return message_.size();
    std::array<char, NS_MAXDNAME> name;
    const auto* const begin = reinterpret_cast<const uint8_t*>(message_.data());
    const int size =
        dn_expand(begin, begin + message_.size(), begin + at, name.data(), name.size());
    if (size < 0) return message_.size();
    add(name.data());
    return at + size;
  }

  void read_data(size_t type, size_t at, size_t size) {
    enum : size_t { service_binding = 64, https = 65 };  // RFC 9460.
    if (size == 0 || at + size > message_.size()) return;
    switch (type) {
      case ns_t_a:
      case ns_t_aaaa:
        add(address_as_text(message_.substr(at, size)));
        break;
      case ns_t_cname:
      case ns_t_dname:
      case ns_t_ns:
      case ns_t_ptr:
        read_name(at);
        break;
      case ns_t_soa:
        read_name(read_name(at));
        break;
      case ns_t_mx:
        read_name(at + 2);
        break;
      case ns_t_srv:
        read_name(at + 6);
        break;
      case service_binding:
      case https:
        read_address_hints(past(message_.substr(0, at + size), read_name(at + 2)));
        break;
      default:
        break;
    }
  }

  // Each parameter has a key, a length and a value.
  void read_address_hints(std::string_view parameters) {
    enum : size_t { ipv4_hint = 4, ipv6_hint = 6 };
    for (; !parameters.empty(); parameters = past(parameters, 4 + field16(parameters, 2))) {
      const size_t key = field16(parameters, 0);
      if (key != ipv4_hint && key != ipv6_hint) continue;
      const size_t size = key == ipv4_hint ? sizeof(in_addr) : sizeof(in6_addr);
      std::string_view hints = past(parameters, 4).substr(0, field16(parameters, 2));
      for (; hints.size() >= size; hints.remove_prefix(size)) {
        add(address_as_text(hints.substr(0, size)));
      }
    }
  }

  void add(const std::string& value) {
    if (!value.empty() && seen_.insert(value).second) (values_ += value) += '\n';
  }

  std::string& values_;
  std::string_view message_;
  std::unordered_set<std::string> seen_;
};

}  // namespace

std::string address_values(const Route& route) {
  std::string values;
  if (route.outer_addresses != route.addresses) append_address_pair(values, route.outer_addresses);
  append_address_pair(values, route.addresses);
  return values;
}

void append_dns_message_values(std::string& values, std::string_view message) {
  DnsValueReader(values).read(message);
}

void append_dns_stream_values(std::string& values, std::string_view stream) {
  DnsValueReader reader(values);
  for (; !stream.empty(); stream = past(stream, 2 + field16(stream, 0))) {
    reader.read(past(stream, 2).substr(0, field16(stream, 0)));
  }
}

std::string indicator_values(const Payload& payload) {
  std::string values = address_values(payload.route);
  if (!payload.is_dns()) return values;
  // Some clients send a message's length in a segment of its own. The count of questions, which is
  // nearly always 1, then stands where the flags would.
  const bool lacks_length = field16(payload.bytes, 4) == 1;
  if (payload.type == Payload::Type::tcp_segment && !lacks_length) {
    append_dns_stream_values(values, payload.bytes);
  } else {
    append_dns_message_values(values, payload.bytes);
  }
  return values;
}

}  // namespace manymatch::readers
