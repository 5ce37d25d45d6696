// Remembers just enough of one TCP stream, or one datagram's fragments, to give each packet the
// bytes that precede it.
//
// The bytes so far form runs, with gaps between them where packets are late or lost. A run keeps
// its last bytes, for the packet that will continue it. It also keeps its first packets, which have
// too few bytes before them until the gap is filled.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "packets/packet.hpp"

namespace manymatch::readers {

// A packet that outlives its frame.
struct HeldPacket {
  explicit HeldPacket(Packet original);
  HeldPacket(const HeldPacket&) = delete;
  HeldPacket& operator=(const HeldPacket&) = delete;

  std::string payload;  // What `packet` views.
  Packet packet;
  int64_t position = 0;  // Of its first byte in the flow.
  bool lacks_bytes = false;
  bool is_queued = false;
};

class FlowEdges {
 public:
  using Held = std::shared_ptr<HeldPacket>;

  // A seam has up to `reach` bytes on each side.
  explicit FlowEdges(size_t reach) : reach_(reach) {}

  // Returns the seam at the start of these bytes; nothing if they are a mere retransmission.
  // Appends to `gainers` the earlier packets whose seams they have lengthened.
  std::optional<Seam> add(int64_t position, std::string_view bytes, std::vector<Held>& gainers);
  // Whether a packet that has been added could still get more bytes before its seam.
  bool lacks_bytes(int64_t position, const Seam& seam) const;
  // Keeps such a packet until it has them.
  void keep(Held packet);

  bool empty() const { return runs_.empty(); }
  bool is_whole() const;
  size_t memory() const { return memory_; }
  // These two need a byte or more. The second gives the first run's tail, and its position.
  int64_t begin() const { return runs_.begin()->first; }
  std::pair<int64_t, std::string_view> first_tail() const {
    const Run& run = runs_.begin()->second;
    return {run.end - std::ssize(run.tail), run.tail};
  }

  // The positions of the first byte and past the last, once they are known.
  std::optional<int64_t> origin;
  std::optional<int64_t> end;

 private:
  struct Run {
    int64_t end;
    std::string tail{};
    std::vector<Held> openers{};
  };
  using Runs = std::map<int64_t, Run>;  // By the position of their first byte.

  Runs::iterator run_reaching(int64_t position);
  void set_tail(Run& run, std::string tail);

  size_t reach_;
  Runs runs_;
  size_t memory_ = 0;
};

}  // namespace manymatch::readers
