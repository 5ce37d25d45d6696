// Reads the input as a capture file, as packets of each kind of link, and as an order in which the
// segments of known streams arrive.
#include <array>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

#include "packets/capture.hpp"
#include "packets/header_fields.hpp"
#include "packets/indicator_values.hpp"
#include "packets/reassembler.hpp"
#include "packets/seam_joiner.hpp"
#include "read_records.hpp"

namespace manymatch::readers {
namespace {

// So small that a fuzzer's inputs reach it.
constexpr size_t tight_memory = 8000;
constexpr size_t match_length = 3;

void require(bool condition) {
  if (!condition) std::abort();
}

void read_as_file(std::string_view bytes, bool reassemble) {
  const auto make_reader = [&](ByteSource& source, size_t chunk_size) {
    IndexInfo index{};
    index.longest_match = match_length;
    return make_capture_reader(source, chunk_size, index, {reassemble, {}, tight_memory});
  };
  compare_chunk_sizes(make_reader, bytes, 1);
}

// Each packet follows a byte that gives its length.
void read_as_packets(std::string_view bytes, size_t link_type) {
  Omissions omissions;
  Reassembler reassembler(tight_memory, match_length, true, omissions);
  SeamJoiner joiner(tight_memory, match_length, omissions);
  Chunk chunk;
  ChunkFiller filler(chunk);
  for (Frame frame{1, link_type}; !bytes.empty(); ++frame.number) {
    frame.bytes = bytes.substr(1, field8(bytes, 0));
    bytes.remove_prefix(1 + frame.bytes.size());
    const Payload dissected = dissect_frame(frame, false);
    const std::string_view payload = dissected.searched();
    require(payload.empty() ||
            (payload.begin() >= frame.bytes.begin() && payload.end() <= frame.bytes.end()));
    joiner.add({frame.number, payload, indicator_values(dissected)}, dissected, filler);
    while (joiner.has_waiting() && joiner.is_first_due()) joiner.release_first(filler);
    reassembler.add(frame.number, dissect_frame(frame, true));
  }
  reassembler.end_all();
  while (const auto assembly = reassembler.take()) {
    require(assembly->bytes.empty() || assembly->bytes.begin() >= assembly->origin);
  }
}

// Streams of the bytes 0 to 255, so that each byte says where it belongs. Every byte that is sent
// must come out, and unless there is a notice, once and joined to its neighbours.
void read_as_arrivals(std::string_view bytes) {
  constexpr size_t streams = 16;
  std::string text(256, '\0');
  std::iota(text.begin(), text.end(), '\0');
  std::array<std::array<bool, 256>, streams> sent{};
  std::array<std::array<int, 256>, streams> received{};
  std::array<std::array<bool, 256>, streams> is_joined{};
  std::vector<size_t> stream_of_packet;
  Omissions omissions;
  Reassembler reassembler(tight_memory, match_length, false, omissions);

  const auto receive = [&] {
    while (const auto assembly = reassembler.take()) {
      const size_t stream = stream_of_packet[assembly->number];
      size_t count = 0;
      size_t follower = text.size();
      for (const auto& [position, run] : assembly->bytes.runs()) {
        for (const uint8_t byte : run) {
          received[stream][byte] += ++count > assembly->repeated;
          is_joined[stream][byte] |= std::exchange(follower, byte + 1) == byte;
        }
      }
    }
  };
  for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
    const size_t stream = stream_of_packet.emplace_back(field8(bytes, 0) % streams);
    const size_t offset = field8(bytes, 1);
    Payload segment{Payload::Type::tcp_segment};
    segment.bytes = std::string_view(text).substr(offset, 1 + field8(bytes, 0) / streams);
    segment.id = stream;
    segment.position = offset - 100;  // It wraps around.
    segment.closes = segment.bytes.ends_with(text.back());
    std::fill_n(&sent[stream][offset], segment.bytes.size(), true);
    reassembler.add(stream_of_packet.size() - 1, segment);
    receive();
  }
  reassembler.end_all();
  receive();

  for (size_t stream = 0; stream < streams; ++stream) {
    for (size_t at = 0; at < text.size(); ++at) {
      require(sent[stream][at] == (received[stream][at] > 0));
      if (omissions.contains(omission::split_stream) || !sent[stream][at]) continue;
      require(received[stream][at] == 1);
      require(is_joined[stream][at] == (at > 0 && sent[stream][at - 1]));
    }
  }
}

}  // namespace
}  // namespace manymatch::readers

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace manymatch::readers;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  for (const bool reassemble : {false, true}) read_as_file(bytes, reassemble);
  for (const size_t link_type : {0, 1, 9, 101, 239, 276}) read_as_packets(bytes, link_type);
  read_as_arrivals(bytes);
  return 0;
}
