// The pcapng format (draft-ietf-opsawg-pcapng): blocks of a type, a length, a body and the length
// again. Each section has its own byte order and interfaces, and each interface its own link type.
#include <vector>

#include "packets/capture_file.hpp"
#include "packets/dissector.hpp"
#include "packets/header_fields.hpp"

namespace manymatch::readers {
namespace {

class PcapngFile final : public CaptureFile {
 public:
  enum BlockType : size_t {
    section_header = 0x0A0D0D0A,
    interface_description = 1,
    obsolete_packet = 2,
    simple_packet = 3,
    enhanced_packet = 6,
    journal_entry = 9,
    sysdig_event = 0x204,
    sysdig_event_2 = 0x216,
    large_sysdig_event = 0x221,
    custom = 0xBAD,
    uncopied_custom = 0x40000BAD,
  };

  explicit PcapngFile(Lookahead input) : CaptureFile(std::move(input)) {}

  std::optional<Frame> next() override {
    if (input_.is_at_end()) {
      if (unknown_link_ && !has_known_link_) refuse_link_type(*unknown_link_);
      return std::nullopt;
    }
    const std::string_view head = input_.peek(block_overhead);
    const size_t type = field32(head, 0, order_);
    if (type == section_header) order_ = order_of_section(head);
    return read_block(type, take_body(field32(head, 4, order_)));
  }

 private:
  static constexpr size_t block_overhead = 12;

  struct Interface {
    size_t link_type;
    size_t snap_length;  // 0 for no limit.
  };

  bool starts_with_whole_entry(std::string_view bytes) const override {
    return bytes.size() >= std::max(block_overhead, field32(bytes, 4, order_));
  }

  std::endian order_of_section(std::string_view head) const {
    for (const std::endian order : {std::endian::little, std::endian::big}) {
      if (field32(head, 8, order) == 0x1A2B3C4D) return order;
    }
    refuse_as_corrupt("a section has no byte order");
  }

  std::string_view take_body(size_t length) {
    if (length < block_overhead || length % 4 != 0 || length > max_capture_entry) {
      refuse_as_corrupt("a block of " + std::to_string(length) + " bytes");
    }
    const std::string_view block = input_.take(length);
    if (field32(block, length - 4, order_) != length) {
      refuse_as_corrupt("the two lengths of a block differ");
    }
    return block.substr(8, length - block_overhead);
  }

  Frame read_block(size_t type, std::string_view body) {
    switch (type) {
      case section_header:
        start_section(body);
        return {};
      case interface_description:
        add_interface(body);
        return {};
      case enhanced_packet:
        return packet(field32(body, 0, order_), body, 20, field32(body, 12, order_));
      case obsolete_packet:
        return packet(field16(body, 0, order_), body, 20, field32(body, 12, order_));
      case simple_packet: {
        const size_t original = field32(body, 0, order_);
        const size_t limit = interface(0).snap_length;
        return packet(0, body, 4, limit == 0 ? original : std::min(original, limit));
      }
      case journal_entry:
      case sysdig_event:
      case sysdig_event_2:
      case large_sysdig_event:
      case custom:
      case uncopied_custom:
        return {++frames_};  // Wireshark lists these among the packets.
      default:
        return {};
    }
  }

  void start_section(std::string_view body) {
    const size_t major = field16(body, 4, order_);
    if (major != 1) refuse_capture("unsupported pcapng version " + std::to_string(major));
    interfaces_.clear();
  }

  void add_interface(std::string_view body) {
    if (body.size() < 8) refuse_as_corrupt("an interface's block is too short");
    const size_t link_type = field16(body, 0, order_);
    interfaces_.push_back({link_type, field32(body, 4, order_)});
    if (is_known_link(link_type)) {
      has_known_link_ = true;
    } else {
      unknown_link_ = link_type;
    }
  }

  const Interface& interface(size_t id) const {
    if (id >= interfaces_.size()) refuse_as_corrupt("a packet's interface is not described");
    return interfaces_[id];
  }

  Frame packet(size_t interface_id, std::string_view body, size_t header, size_t size) {
    if (header + size > body.size()) refuse_as_corrupt("a packet is longer than its block");
    const size_t link_type = interface(interface_id).link_type;
    const size_t original = field32(body, header - 4, order_);  // It ends every packet's header.
    return {++frames_, link_type, order_, body.substr(header, size), size < original};
  }

  std::vector<Interface> interfaces_;
  // A file is refused if none of its interfaces can be searched.
  bool has_known_link_ = false;
  std::optional<size_t> unknown_link_;
};

}  // namespace

std::unique_ptr<CaptureFile> open_pcapng(Lookahead& input) {
  if (field32(input.peek(4), 0) != PcapngFile::section_header) return nullptr;
  return std::make_unique<PcapngFile>(std::move(input));
}

}  // namespace manymatch::readers
