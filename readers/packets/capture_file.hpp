// The two formats of capture file, pcap and pcapng, as series of frames.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "input/byte_source.hpp"
#include "input/chunk.hpp"

namespace manymatch::readers {

// A packet as it was captured. It has no bytes if the file held something else at that place.
struct Frame {
  uint64_t number = 0;  // From 1, as Wireshark counts.
  size_t link_type = 0;
  std::endian file_order = std::endian::big;  // Some link headers are written in it.
  std::string_view bytes{};
  bool is_cut = false;  // By the snap length.
};

// Shows the next bytes of a source in one piece.
class Lookahead {
 public:
  explicit Lookahead(ByteSource& source) : source_(&source) {}

  std::string_view buffered() const { return {buffer_.data() + begin_, end_ - begin_}; }
  bool is_source_ready() const { return source_->is_ready(); }
  bool is_at_end() { return !fill(1); }
  // These two throw Failure if the source ends sooner. The bytes last until the next call.
  std::string_view peek(size_t size);
  std::string_view take(size_t size);

 private:
  bool fill(size_t size);

  ByteSource* source_;
  GrowingBuffer buffer_;
  size_t begin_ = 0;
  size_t end_ = 0;
};

class CaptureFile {
 public:
  // Throws Failure, as does next().
  static std::unique_ptr<CaptureFile> open(ByteSource& source);
  virtual ~CaptureFile() = default;

  // Nothing at the end of the file. A frame lasts until the next call.
  virtual std::optional<Frame> next() = 0;
  // False if next() would have to wait for another process.
  bool is_ready() const {
    return starts_with_whole_entry(input_.buffered()) || input_.is_source_ready();
  }

 protected:
  explicit CaptureFile(Lookahead input) : input_(std::move(input)) {}

  virtual bool starts_with_whole_entry(std::string_view bytes) const = 0;
  [[noreturn]] void refuse_as_corrupt(const std::string& reason) const;

  Lookahead input_;
  std::endian order_ = std::endian::big;
  uint64_t frames_ = 0;
};

// A packet or block that claims to be larger is corrupt.
inline constexpr size_t max_capture_entry = size_t{128} << 20;

// Each is null, and leaves the input alone, if that does not start with its magic number.
std::unique_ptr<CaptureFile> open_pcap(Lookahead& input);
std::unique_ptr<CaptureFile> open_pcapng(Lookahead& input);

[[noreturn]] void refuse_capture(const std::string& reason);
[[noreturn]] void refuse_link_type(size_t link_type);

}  // namespace manymatch::readers
