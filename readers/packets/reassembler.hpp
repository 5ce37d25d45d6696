// Turns payloads into the records of --reassemble: TCP streams and whole datagrams.
#pragma once

#include <optional>

#include "packets/assembly_queue.hpp"
#include "packets/ip_datagrams.hpp"
#include "packets/tcp_streams.hpp"

namespace manymatch::readers {

class Reassembler {
 public:
  // With `gives_values`, each record has its indicator values, as does each packet with no payload.
  Reassembler(size_t memory_limit, size_t longest_match, bool gives_values, Omissions& omissions);

  void add(uint64_t number, const Payload& payload);
  // Makes every record due, with what it has.
  void end_all();
  // The next record that is due. To keep within the limit, call this after each add() until it
  // gives nothing.
  std::optional<Assembly> take();

 private:
  void place(uint64_t number, const Payload& payload);
  void queue_alone(uint64_t number, std::string_view bytes, const Payload& payload);
  void unpack(const Datagram& datagram);

  size_t memory_limit_;
  bool gives_values_;
  Omissions& omissions_;
  AssemblyQueue queue_;
  TcpStreams streams_;
  IpDatagrams datagrams_;
};

}  // namespace manymatch::readers
