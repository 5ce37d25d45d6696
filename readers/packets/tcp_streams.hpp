// Joins TCP segments into streams, one for each direction of a connection.
//
// A stream is queued for searching when it has every byte from its SYN to its FIN, when another
// connection takes its ports, or when the capture ends. If memory runs short it is queued early,
// and keeps its last bytes, so that a match which goes on in later segments is still found. A
// finished stream keeps some too, to tell whether a retransmission differs.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <unordered_map>

#include "packets/assembly_queue.hpp"
#include "packets/differing_copies.hpp"
#include "packets/flow_key.hpp"
#include "packets/omissions.hpp"

namespace manymatch::readers {

class TcpStreams {
 public:
  struct Limits {
    size_t one_stream;
    size_t active;      // All streams that have bytes to search.
    size_t finished;    // All that have ended, and still keep their last bytes.
    size_t idle;        // All others, which are remembered for their offsets and retransmissions.
    size_t seam;        // The bytes that a stream keeps when it is queued early.
    size_t copy_reach;  // The bytes that a differing copy gets on each side.
  };

  TcpStreams(const Limits& limits, bool gives_values, AssemblyQueue& queue, Omissions& omissions)
      : limits_(limits), gives_values_(gives_values), queue_(queue), omissions_(omissions) {}

  void add(uint64_t number, Payload segment);
  void end_all();
  size_t memory() const { return active_.memory + finished_.memory + idle_.memory; }

 private:
  struct Pool;

  // Positions are sequence numbers that go on counting where those wrap around.
  struct TcpStream {
    TcpStream(const FlowKey& key, Pool& pool, int64_t position, size_t copy_reach)
        : key(key), pool(&pool), copies(copy_reach), furthest(position) {}

    int64_t position_of(const Payload& segment) const;
    bool is_replaced_by(const Payload& segment) const;
    bool has_all_bytes() const;
    size_t memory_of_contents() const;

    FlowKey key;
    Pool* pool;
    size_t memory = 0;  // As its pool counts it.
    uint64_t number = UINT64_MAX;
    std::optional<AssemblyQueue::Place> place;  // While it has bytes to search.
    SparseBytes bytes;
    size_t repeated = 0;  // The first of those bytes, which have been queued before.
    DifferingCopies copies;
    // The bytes that came alone, by position, with their packets' numbers. A keep-alive or a window
    // probe may carry any value, so these give way to a longer segment.
    std::map<int64_t, uint64_t> lone_bytes;
    std::string values;  // Its addresses, until they have been queued.
    int64_t furthest;
    std::optional<int64_t> origin;  // Fixed by the SYN, or else by the first bytes to be queued.
    std::optional<int64_t> fin;
    // The last stretch without a gap that has been queued. It starts out empty, at the origin.
    int64_t queued_begin = INT64_MIN;
    int64_t queued_end = INT64_MIN;
    bool has_dns_values = false;
    bool is_reset = false;
    bool is_finished = false;
    bool is_queued_early = false;
    bool is_counted_as_split = false;
  };
  using Handle = std::list<TcpStream>::iterator;

  struct Pool {
    std::list<TcpStream> streams;  // The one that has been quiet for longest comes first.
    size_t memory = 0;
  };

  Handle stream_for(const FlowKey& key, const Payload& segment);
  void add_to(TcpStream& stream, uint64_t number, const Payload& segment);
  void add_bytes(TcpStream& stream, uint64_t number, int64_t position, std::string_view bytes);
  static void replace_lone_bytes(TcpStream& stream, int64_t position, std::string_view bytes);
  void compare_with_queued(TcpStream& stream, uint64_t number, int64_t position,
                           std::string_view bytes);
  void queue_bytes(TcpStream& stream, size_t seam);
  void queue_early(TcpStream& stream);
  void count_as_split(TcpStream& stream);
  void move_to_back(Handle stream);
  void remove(Handle stream);
  void keep_within_limits();

  Limits limits_;
  bool gives_values_;
  AssemblyQueue& queue_;
  Omissions& omissions_;
  Pool active_;
  Pool finished_;
  Pool idle_;
  std::unordered_map<FlowKey, Handle, FlowKey::Hash> by_key_;
};

}  // namespace manymatch::readers
