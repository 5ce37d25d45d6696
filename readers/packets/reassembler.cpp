#include "packets/reassembler.hpp"

#include <netinet/in.h>

#include <algorithm>

#include "packets/indicator_values.hpp"
#include "packets/packet.hpp"

namespace manymatch::readers {
namespace {

// A tunnel over UDP stays one payload, unless it holds a part of something larger.
std::string_view reassembled_bytes(const Payload& payload) {
  return payload.type == Payload::Type::whole ? payload.searched() : payload.bytes;
}

// The payload of a datagram that starts with `head`, and that payload's position in it.
std::pair<Payload, int64_t> locate_payload(const Datagram& datagram, std::string_view head) {
  const size_t protocol = datagram.protocol;
  if (head.empty()) {
    // Only a header of fixed size can be allowed for without seeing it.
    const bool is_fixed =
        protocol == IPPROTO_UDP || protocol == IPPROTO_ICMP || protocol == IPPROTO_ICMPV6;
    return {{.route = datagram.route()}, is_fixed ? 8 : 0};
  }
  const Payload payload = dissect_datagram(datagram.route(), protocol, head);
  if (!payload.is_readable()) return {payload, 0};
  return {payload, reassembled_bytes(payload).data() - head.data()};
}

}  // namespace

// The shares add up to the limit. Records that wait their turn get what the others leave unused.
Reassembler::Reassembler(size_t memory_limit, size_t longest_match, bool gives_values,
                         Omissions& omissions)
    : memory_limit_(memory_limit),
      gives_values_(gives_values),
      omissions_(omissions),
      streams_({.one_stream = memory_limit / 2,
                .active = memory_limit / 4 * 3,
                .finished = memory_limit / 16,
                .idle = memory_limit / 16,
                .seam = longest_match,
                .copy_reach = std::min(longest_match, longest_reach)},
               gives_values, queue_, omissions),
      datagrams_(memory_limit / 8, std::min(longest_match, longest_reach), queue_, omissions) {}

void Reassembler::add(uint64_t number, const Payload& payload) {
  place(number, payload);
  while (const std::optional<Datagram> overdue = datagrams_.take_overdue(number)) unpack(*overdue);
}

void Reassembler::place(uint64_t number, const Payload& payload) {
  switch (payload.type) {
    case Payload::Type::whole:
      queue_alone(number, payload.searched(), payload);
      break;
    case Payload::Type::tcp_segment: {
      // The text of a reset explains it, and is no part of the stream.
      Payload segment = payload;
      if (segment.resets || segment.bytes.empty()) {
        queue_alone(number, std::exchange(segment.bytes, {}), payload);
      }
      streams_.add(number, segment);
      break;
    }
    case Payload::Type::ip_fragment:
      if (const std::optional<Datagram> whole = datagrams_.add(number, payload)) unpack(*whole);
      break;
    case Payload::Type::unreadable:
      ++omissions_[payload.cause];
      queue_alone(number, {}, payload);
      break;
  }
}

void Reassembler::queue_alone(uint64_t number, std::string_view bytes, const Payload& payload) {
  Assembly assembly{.number = number, .values = gives_values_ ? indicator_values(payload) : ""};
  assembly.bytes.add(0, bytes);
  if (!bytes.empty() || !assembly.values.empty()) queue_.push(std::move(assembly));
}

void Reassembler::unpack(const Datagram& datagram) {
  const SparseBytes& contents = datagram.contents;
  const std::string head = contents.copy_from(0);
  const auto [payload, origin] = locate_payload(datagram, head);
  datagram.copies.queue(contents, origin, queue_);
  if (contents.end() == std::ssize(head) || !payload.is_readable()) {
    return place(datagram.number, payload);
  }

  Assembly assembly{datagram.number};
  assembly.bytes.add(0, reassembled_bytes(payload));
  for (const auto& [position, bytes] : contents.runs()) {
    if (position >= std::ssize(head)) assembly.bytes.add(position - origin, bytes);
  }
  if (payload.type == Payload::Type::whole) {
    if (gives_values_) assembly.values = indicator_values(payload);
    return queue_.push(std::move(assembly));
  }
  for (const auto& [offset, bytes] : assembly.bytes.runs()) {
    Payload part = payload;
    part.bytes = bytes;
    part.position += offset;
    part.opens = payload.opens && offset == 0;
    part.closes = false;
    place(datagram.number, part);
  }
}

void Reassembler::end_all() {
  while (const std::optional<Datagram> datagram = datagrams_.take_any()) unpack(*datagram);
  streams_.end_all();
}

std::optional<Assembly> Reassembler::take() {
  if (queue_.empty()) return std::nullopt;
  const bool is_full = queue_.memory() + streams_.memory() + datagrams_.memory() > memory_limit_;
  if (!is_full && !queue_.is_first_due()) return std::nullopt;
  return queue_.pop();
}

}  // namespace manymatch::readers
