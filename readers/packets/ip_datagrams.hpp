// Joins IPv4 and IPv6 fragments into datagrams.
#pragma once

#include <list>
#include <optional>
#include <string>
#include <unordered_map>

#include "packets/assembly_queue.hpp"
#include "packets/differing_copies.hpp"
#include "packets/flow_key.hpp"
#include "packets/omissions.hpp"

namespace manymatch::readers {

struct Datagram {
  Route route() const {
    const std::string_view addresses(key.addresses.data(), key.address_bytes);
    return {addresses, addresses, key.tunnel, layers};
  }

  FlowKey key;
  DifferingCopies copies;
  uint32_t layers = 0;
  uint8_t protocol = 0;
  uint64_t number = 0;
  SparseBytes contents{};
};

class IpDatagrams {
 public:
  IpDatagrams(size_t memory_limit, size_t reach, AssemblyQueue& queue, Omissions& omissions)
      : memory_limit_(memory_limit), reach_(reach), queue_(queue), omissions_(omissions) {}

  // Returns the datagram that the fragment makes whole, if any.
  std::optional<Datagram> add(uint64_t number, const Payload& fragment);
  // Each returns a datagram that lacks fragments: one that has waited too long by the packet of
  // this number, or does not fit in memory; or any that is left.
  std::optional<Datagram> take_overdue(uint64_t number);
  std::optional<Datagram> take_any();
  size_t memory() const { return memory_; }

 private:
  struct Pending {
    Pending(const FlowKey& key, size_t reach) : datagram{key, DifferingCopies(reach)} {}

    Datagram datagram;
    std::optional<AssemblyQueue::Place> place;  // While it has contents.
    std::optional<int64_t> size;
    uint64_t last_number = 0;
    size_t memory = 0;
    // The last whole datagram with this key. Mere copies of some of its fragments are no record.
    std::string previous;
    bool has_news = false;
  };

  Pending& move_to_back(const FlowKey& key);
  void recount(Pending& pending);
  std::optional<Datagram> remove_first();

  size_t memory_limit_;
  size_t reach_;  // Of a differing copy.
  AssemblyQueue& queue_;
  Omissions& omissions_;
  std::list<Pending> pending_;  // The one that has been quiet for longest comes first.
  std::unordered_map<FlowKey, std::list<Pending>::iterator, FlowKey::Hash> by_key_;
  size_t memory_ = 0;
};

}  // namespace manymatch::readers
