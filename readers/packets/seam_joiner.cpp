#include "packets/seam_joiner.hpp"

#include <algorithm>
#include <utility>

namespace manymatch::readers {
namespace {

size_t memory_in_queue(const HeldPacket& held) {
  return sizeof held + held.payload.size() + held.packet.values.size();
}

}  // namespace

SeamJoiner::SeamJoiner(size_t memory_limit, size_t reach, Omissions& omissions)
    : memory_limit_(memory_limit),
      reach_(std::min(reach, longest_reach)),
      is_reach_cut_(reach > longest_reach),
      omissions_(omissions) {}

void SeamJoiner::add(Packet packet, const Payload& payload, ChunkFiller& filler) {
  FlowEdges::Held held;
  if (payload.type == Payload::Type::tcp_segment) held = add_segment(packet, payload);
  if (payload.type == Payload::Type::ip_fragment) held = add_fragment(packet, payload);
  if (payload.first_fragment) start_datagram(held ? held->packet : packet, payload);
  while (flow_memory_ > memory_limit_) {
    const Flow& oldest = flows_.front();
    if (!oldest.edges.empty() && !oldest.edges.end && !oldest.is_reset) {
      ++omissions_[omission::forgotten_flow];
    }
    forget(flows_.begin());
  }
  if (held) return enqueue(std::move(held));
  if (packet.payload.empty() && packet.values.empty()) return;
  queue_.empty() ? filler.add(packet) : enqueue(std::make_shared<HeldPacket>(std::move(packet)));
}

FlowEdges::Held SeamJoiner::add_segment(Packet& packet, const Payload& segment) {
  if (segment.is_bare_acknowledgement()) return nullptr;
  const auto flow = flow_for(FlowKey(segment));
  FlowEdges& edges = flow->edges;
  const int64_t position = flow->move_to(segment.position);
  if (segment.opens && edges.origin != position) {
    // Unless its own data has overtaken the SYN, the ports are being used again.
    if (edges.origin || (!edges.empty() && edges.begin() < position)) edges = FlowEdges(reach_);
    edges.origin = position;
  }
  if (segment.closes) edges.end = position + std::ssize(segment.bytes);
  flow->is_reset = segment.resets;
  // The text of a reset explains it, and is no part of the stream.
  FlowEdges::Held held = segment.resets ? nullptr : join(*flow, position, packet, segment.bytes);
  settle(flow);
  return held;
}

FlowEdges::Held SeamJoiner::add_fragment(Packet& packet, const Payload& fragment) {
  const auto flow = datagram_for(fragment.route, fragment.id, packet.number);
  if (fragment.closes) flow->edges.end = fragment.position + fragment.bytes.size();
  FlowEdges::Held held = join(*flow, fragment.position, packet, fragment.bytes);
  settle_datagram(flow);
  return held;
}

// Later fragments continue the payload of the first, and not its headers.
void SeamJoiner::start_datagram(const Packet& packet, const Payload& payload) {
  const auto& [route, id, contents] = *payload.first_fragment;
  const auto flow = datagram_for(route, id, packet.number);
  const std::string_view bytes = payload.bytes.end() == contents.end() ? payload.bytes : "";
  if (payload.type == Payload::Type::tcp_segment) {
    const auto headers = static_cast<uint32_t>(contents.size() - bytes.size());
    flow->segment = SplitSegment{FlowKey(payload), payload.position - headers};
  }
  const std::string known = packet.seam.before + std::string(bytes);
  flow->edges.origin = std::ssize(contents) - std::ssize(known);
  add_bytes(*flow, *flow->edges.origin, known);
  settle_datagram(flow);
}

// Gives the packet its seam. If that may yet grow, the packet is moved into the result.
FlowEdges::Held SeamJoiner::join(Flow& flow, int64_t position, Packet& packet,
                                 std::string_view bytes) {
  std::optional<Seam> seam = add_bytes(flow, position, bytes);
  if (!seam) return nullptr;
  packet.seam = std::move(*seam);
  if (is_reach_cut_ && packet.seam.before.size() == reach_) ++omissions_[omission::short_seam];
  if (!flow.edges.lacks_bytes(position, packet.seam)) return nullptr;
  auto held = std::make_shared<HeldPacket>(std::move(packet));
  held->position = position;
  held->lacks_bytes = true;
  flow.edges.keep(held);
  return held;
}

std::optional<Seam> SeamJoiner::add_bytes(Flow& flow, int64_t position, std::string_view bytes) {
  if (bytes.empty()) return std::nullopt;
  std::vector<FlowEdges::Held> gainers;
  std::optional<Seam> seam = flow.edges.add(position, bytes, gainers);
  for (FlowEdges::Held& gainer : gainers) {
    if (!gainer->is_queued) enqueue(std::move(gainer));
  }
  return seam;
}

SeamJoiner::Handle SeamJoiner::flow_for(const FlowKey& key) {
  const auto [entry, is_new] = by_key_.try_emplace(key);
  if (is_new) entry->second = flows_.insert(flows_.end(), Flow{key, FlowEdges(reach_)});
  flows_.splice(flows_.end(), flows_, entry->second);
  return entry->second;
}

SeamJoiner::Handle SeamJoiner::datagram_for(const Route& route, uint32_t id, uint64_t number) {
  FlowKey key(route, id);
  key.series = 1;  // Its identification may equal a stream's ports.
  const auto flow = flow_for(key);
  if (std::exchange(flow->last_number, number) + longest_wait_for_fragments < number) {
    flow->edges = FlowEdges(reach_);
    flow->segment.reset();
  }
  return flow;
}

// The next segment of a stream continues the last fragment of the one before.
void SeamJoiner::settle_datagram(Handle flow) {
  if (flow->segment && flow->edges.is_whole() && !flow->edges.empty()) {
    const auto [position, tail] = flow->edges.first_tail();
    const auto stream = flow_for(flow->segment->stream);
    add_bytes(*stream, stream->move_to(flow->segment->first_sequence + position), tail);
    settle(stream);
  }
  settle(flow);
}

void SeamJoiner::settle(Handle flow) {
  if (flow->edges.is_whole()) return forget(flow);
  constexpr size_t overhead = 128;  // Its nodes in the list and the map.
  flow_memory_ -= flow->memory;
  flow_memory_ += flow->memory = overhead + sizeof(Flow) + flow->edges.memory();
}

void SeamJoiner::forget(Handle flow) {
  flow_memory_ -= flow->memory;
  by_key_.erase(flow->key);
  flows_.erase(flow);
}

void SeamJoiner::enqueue(FlowEdges::Held packet) {
  packet->is_queued = true;
  queue_memory_ += memory_in_queue(*packet) + reach_;
  queue_.push_back(std::move(packet));
}

bool SeamJoiner::is_first_due() const {
  // At the default limit this is 4 MiB, or a round trip of 30 ms on a full gigabit link.
  return !queue_.front()->lacks_bytes || queue_memory_ > memory_limit_ / 32;
}

void SeamJoiner::release_first(ChunkFiller& filler) {
  HeldPacket& held = *queue_.front();
  filler.add(held.packet);
  held.packet.is_second_look = true;
  held.packet.seam.searched = held.packet.seam.before.size();
  held.is_queued = false;
  queue_memory_ -= memory_in_queue(held) + reach_;
  queue_.pop_front();
}

}  // namespace manymatch::readers
