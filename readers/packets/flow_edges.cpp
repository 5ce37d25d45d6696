#include "packets/flow_edges.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "packets/header_fields.hpp"

namespace manymatch::readers {
namespace {

constexpr size_t bytes_for_a_run = 144;  // Its node in the map, and what malloc adds.

size_t memory_of(const HeldPacket& held) {
  return sizeof held + held.payload.size() + held.packet.values.size() +
         held.packet.seam.before.size();
}

std::string_view last_bytes(std::string_view bytes, size_t count) {
  return bytes.substr(bytes.size() - std::min(count, bytes.size()));
}

// The bytes of a packet that has just come, and those known to precede them.
struct Arrival {
  std::string_view before;
  std::string_view bytes;
  int64_t end;

  // Up to `count` bytes that end at `place`, of which `known` were the last so far. Where the two
  // differ the arrival wins, since a probe's byte of any value may have stood in for it.
  std::string up_to(int64_t place, std::string_view known, size_t count) const {
    if (place - end > std::ssize(known)) return std::string(known);
    const size_t surplus = std::max<int64_t>(end - place, 0);
    const auto third = last_bytes(known, std::max<int64_t>(place - end, 0));
    const auto second = last_bytes(bytes.substr(0, bytes.size() - surplus), count - third.size());
    const auto first = last_bytes(before, count - third.size() - second.size());
    return std::string(first).append(second).append(third);
  }
};

}  // namespace

HeldPacket::HeldPacket(Packet original) : payload(original.payload), packet(std::move(original)) {
  if (std::string_view& after = packet.seam.after; !after.empty()) {
    after = std::string_view(payload).substr(after.data() - packet.payload.data(), after.size());
  }
  packet.payload = payload;
}

std::optional<Seam> FlowEdges::add(int64_t position, std::string_view bytes,
                                   std::vector<Held>& gainers) {
  const auto entry = run_reaching(position);
  Run& run = entry->second;
  const int64_t bytes_end = position + std::ssize(bytes);
  const int64_t into_tail = position - (run.end - std::ssize(run.tail));
  const std::string_view old = past(run.tail, std::max<int64_t>(into_tail, 0));
  const std::string_view fresh = past(bytes, std::max<int64_t>(-into_tail, 0));
  const bool agrees = old.starts_with(fresh) || fresh.starts_with(old);
  // A keep-alive repeats the last position with a byte of any value.
  if (bytes_end <= run.end && (agrees || bytes.size() == 1)) return std::nullopt;

  Seam seam{run.tail.substr(0, std::max<int64_t>(into_tail, 0)), bytes.substr(0, reach_),
            agrees ? old.size() : 0};
  const Arrival arrival{seam.before, bytes, bytes_end};
  run.end = std::max(run.end, bytes_end);
  set_tail(run, arrival.up_to(run.end, run.tail, reach_));

  for (auto next = std::next(entry); next != runs_.end() && next->first <= bytes_end;) {
    Run follower = std::move(next->second);
    next = runs_.erase(next);
    memory_ -= bytes_for_a_run + follower.tail.size();
    if (follower.end > run.end) {
      run.end = follower.end;
      set_tail(run, arrival.up_to(run.end, follower.tail, reach_));
    }
    for (Held& opener : follower.openers) {
      memory_ -= memory_of(*opener);
      Seam& its_seam = opener->packet.seam;
      its_seam.before = arrival.up_to(opener->position, its_seam.before, reach_);
      opener->lacks_bytes = lacks_bytes(opener->position, its_seam);
      gainers.push_back(opener);
      if (opener->lacks_bytes) keep(std::move(opener));
    }
  }
  return seam;
}

bool FlowEdges::lacks_bytes(int64_t position, const Seam& seam) const {
  const int64_t first = position - std::ssize(seam.before);
  return seam.before.size() < reach_ && first != origin && runs_.contains(first);
}

void FlowEdges::keep(Held packet) {
  memory_ += memory_of(*packet);
  Run& run = run_reaching(packet->position)->second;
  run.openers.push_back(std::move(packet));
}

bool FlowEdges::is_whole() const {
  if (!origin || !end) return false;
  if (runs_.empty()) return origin >= end;
  return begin() <= origin && runs_.begin()->second.end >= end;
}

// The run that holds the position or ends at it, which may be a new and empty one.
FlowEdges::Runs::iterator FlowEdges::run_reaching(int64_t position) {
  const auto next = runs_.upper_bound(position);
  if (next != runs_.begin() && std::prev(next)->second.end >= position) return std::prev(next);
  memory_ += bytes_for_a_run;
  return runs_.emplace_hint(next, position, Run{position});
}

void FlowEdges::set_tail(Run& run, std::string tail) {
  memory_ += tail.size() - run.tail.size();
  run.tail = std::move(tail);
}

}  // namespace manymatch::readers
