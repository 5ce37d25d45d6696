#include "packets/ip_datagrams.hpp"

#include <algorithm>

#include "packets/header_fields.hpp"

namespace manymatch::readers {

std::optional<Datagram> IpDatagrams::add(uint64_t number, const Payload& fragment) {
  if (fragment.bytes.empty()) return std::nullopt;
  Pending& pending = move_to_back(FlowKey(fragment));
  Datagram& datagram = pending.datagram;
  SparseBytes& contents = datagram.contents;
  // A fragment that itself came in fragments has the number of the first of those.
  if (contents.empty() || number < datagram.number) {
    datagram.number = number;
    pending.place.emplace(queue_, number);
  }
  // In IPv6, only the first fragment is sure to name the protocol.
  if (contents.empty() || (fragment.position == 0 && contents.begin() > 0)) {
    datagram.protocol = fragment.protocol;
    datagram.layers = fragment.route.layers;
  }
  if (!contents.add(fragment.position, fragment.bytes)) {
    datagram.copies.add(number, fragment.position, fragment.bytes);
  }
  if (fragment.closes && !pending.size) pending.size = fragment.position + fragment.bytes.size();
  pending.last_number = std::max(pending.last_number, number);
  pending.has_news =
      pending.has_news || !past(pending.previous, fragment.position).starts_with(fragment.bytes);

  std::optional<Datagram> whole;
  if (pending.size && contents.begin() == 0 && !contents.has_gaps()) {
    pending.previous = contents.copy_from(0);
    pending.has_news = false;
    pending.size.reset();
    pending.place.reset();
    whole = std::exchange(datagram, {datagram.key, DifferingCopies(reach_)});
  }
  recount(pending);
  return whole;
}

IpDatagrams::Pending& IpDatagrams::move_to_back(const FlowKey& key) {
  const auto [entry, is_new] = by_key_.try_emplace(key);
  if (is_new) entry->second = pending_.emplace(pending_.end(), key, reach_);
  pending_.splice(pending_.end(), pending_, entry->second);
  return pending_.back();
}

void IpDatagrams::recount(Pending& pending) {
  constexpr size_t overhead = 176;  // Its nodes in the list, the map and the queue.
  memory_ -= pending.memory;
  pending.memory = overhead + sizeof pending + pending.datagram.contents.memory() +
                   pending.datagram.copies.memory() + pending.previous.capacity();
  memory_ += pending.memory;
}

std::optional<Datagram> IpDatagrams::take_overdue(uint64_t number) {
  while (!pending_.empty() &&
         (memory_ > memory_limit_ ||
          pending_.front().last_number + longest_wait_for_fragments < number)) {
    if (std::optional<Datagram> datagram = remove_first()) {
      ++omissions_[omission::abandoned_datagram];
      return datagram;
    }
  }
  return std::nullopt;
}

std::optional<Datagram> IpDatagrams::take_any() {
  while (!pending_.empty()) {
    if (std::optional<Datagram> datagram = remove_first()) return datagram;
  }
  return std::nullopt;
}

std::optional<Datagram> IpDatagrams::remove_first() {
  Pending& first = pending_.front();
  by_key_.erase(first.datagram.key);
  memory_ -= first.memory;
  std::optional<Datagram> datagram;
  if (first.has_news) datagram = std::move(first.datagram);
  pending_.pop_front();
  return datagram;
}

}  // namespace manymatch::readers
