// Gives each TCP segment and IP fragment its seam, so that a match which spans packets is found
// without reassembling them.
//
// Packets go straight through, in order. But one that has overtaken the bytes before it waits for
// those, and later packets wait behind it. If they come after it has had to go on, it is searched a
// second time, for the matches that they complete.
#pragma once

#include <deque>
#include <list>
#include <unordered_map>

#include "packets/chunk_filler.hpp"
#include "packets/flow_edges.hpp"
#include "packets/flow_key.hpp"
#include "packets/omissions.hpp"

namespace manymatch::readers {

class SeamJoiner {
 public:
  // `reach` is the most bytes of text that one match depends on.
  SeamJoiner(size_t memory_limit, size_t reach, Omissions& omissions);

  // The packet goes to the filler, unless it has to wait. `payload` says where it belongs.
  void add(Packet packet, const Payload& payload, ChunkFiller& filler);

  bool has_waiting() const { return !queue_.empty(); }
  // These two need a packet that waits. To keep within the limit, release all that are due after
  // each add().
  bool is_first_due() const;
  void release_first(ChunkFiller& filler);

 private:
  // A TCP segment that came in fragments.
  struct SplitSegment {
    FlowKey stream;
    uint32_t first_sequence;  // The number that the datagram's offset 0 would have.
  };

  struct Flow {
    FlowKey key;
    FlowEdges edges;
    int64_t latest = 0;  // The last position. These go on counting where sequence numbers wrap.
    uint64_t last_number = 0;
    bool is_reset = false;
    std::optional<SplitSegment> segment{};
    size_t memory = 0;  // As it was last counted.

    int64_t move_to(uint32_t sequence) {
      return latest += static_cast<int32_t>(sequence - static_cast<uint32_t>(latest));
    }
  };
  using Handle = std::list<Flow>::iterator;

  FlowEdges::Held add_segment(Packet& packet, const Payload& segment);
  FlowEdges::Held add_fragment(Packet& packet, const Payload& fragment);
  void start_datagram(const Packet& packet, const Payload& payload);
  FlowEdges::Held join(Flow& flow, int64_t position, Packet& packet, std::string_view bytes);
  std::optional<Seam> add_bytes(Flow& flow, int64_t position, std::string_view bytes);

  Handle flow_for(const FlowKey& key);
  Handle datagram_for(const Route& route, uint32_t id, uint64_t number);
  void settle_datagram(Handle flow);
  void settle(Handle flow);
  void forget(Handle flow);
  void enqueue(FlowEdges::Held packet);

  size_t memory_limit_;
  size_t reach_;
  bool is_reach_cut_;
  Omissions& omissions_;
  std::list<Flow> flows_;  // The one that has been quiet for longest comes first.
  std::unordered_map<FlowKey, Handle, FlowKey::Hash> by_key_;
  size_t flow_memory_ = 0;
  std::deque<FlowEdges::Held> queue_;
  size_t queue_memory_ = 0;
};

}  // namespace manymatch::readers
