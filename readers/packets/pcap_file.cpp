// The pcap format (draft-ietf-opsawg-pcap): a file header, and then a header before each packet.
#include "packets/capture_file.hpp"
#include "packets/dissector.hpp"
#include "packets/header_fields.hpp"

namespace manymatch::readers {
namespace {

class PcapFile final : public CaptureFile {
 public:
  PcapFile(Lookahead input, std::endian order, size_t packet_header)
      : CaptureFile(std::move(input)), packet_header_(packet_header) {
    constexpr size_t dg_ux_version = 543;
    constexpr size_t usual_snap_length = 262144;
    order_ = order;
    const std::string_view header = input_.take(24);
    const size_t major = field16(header, 4, order_);
    if (major != 2 && major != dg_ux_version) {
      refuse_capture("unsupported pcap version " + std::to_string(major));
    }
    may_swap_lengths_ = field16(header, 6, order_) < 4;
    // Some writers store packets that are longer than the snap length that they state.
    max_packet_ = std::clamp(field32(header, 16, order_), usual_snap_length, max_capture_entry);
    link_type_ = field32(header, 20, order_) & 0xFFFF;  // The rest describes checksums.
    if (!is_known_link(link_type_)) refuse_link_type(link_type_);
  }

  std::optional<Frame> next() override {
    if (input_.is_at_end()) return std::nullopt;
    const std::string_view header = input_.peek(packet_header_);
    const size_t size = captured_size(header);
    const size_t original = std::max(field32(header, 8, order_), field32(header, 12, order_));
    if (size > max_packet_) refuse_as_corrupt("a packet of " + std::to_string(size) + " bytes");
    const std::string_view packet = past(input_.take(packet_header_ + size), packet_header_);
    return Frame{++frames_, link_type_, order_, packet, size < original};
  }

 private:
  size_t captured_size(std::string_view header) const {
    const size_t size = field32(header, 8, order_);
    return may_swap_lengths_ ? std::min(size, field32(header, 12, order_)) : size;
  }

  bool starts_with_whole_entry(std::string_view bytes) const override {
    return bytes.size() >= packet_header_ + captured_size(bytes);
  }

  size_t packet_header_;
  size_t max_packet_;
  size_t link_type_;
  bool may_swap_lengths_;  // Before version 2.4, the original length could precede the captured.
};

}  // namespace

std::unique_ptr<CaptureFile> open_pcap(Lookahead& input) {
  constexpr size_t microseconds = 0xA1B2C3D4;
  constexpr size_t nanoseconds = 0xA1B23C4D;
  constexpr size_t modified = 0xA1B2CD34;  // Adds an interface and a protocol to each packet.
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const size_t magic = field32(input.peek(4), 0, order);
    if (magic == microseconds || magic == nanoseconds || magic == modified) {
      return std::make_unique<PcapFile>(std::move(input), order, magic == modified ? 24 : 16);
    }
  }
  return nullptr;
}

}  // namespace manymatch::readers
