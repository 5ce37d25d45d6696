// Whatever is being searched, seen as one run of bytes: a buffer, scattered buffers, a stream's
// carry and its next piece, or a batch of records laid end to end.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "manymatch/cuda.hpp"
#include "manymatch/records.hpp"
#include "support/bytes.hpp"
#include "support/growing_array.hpp"
#include "text/view.hpp"

namespace manymatch {

class Source {
 public:
  // `origin` is the offset of the first byte. It keeps `room_for_ends`, if it has several buffers.
  Source(std::span<const std::string_view> buffers, std::vector<uint64_t>& room_for_ends,
         uint64_t origin = 0)
      : buffers_(buffers) {
    index_buffers(origin, room_for_ends);
  }
  Source(const Records& records, std::vector<uint64_t>& room_for_ends);
  // The host must not read this one: neither view() nor copy() serves it.
  explicit Source(const cuda::DeviceText& text);
  Source(const Source&) = delete;

  Range range() const { return range_; }

  // Views the bytes in place if one buffer holds them, and their margins if those are needed, and
  // else copies them. So a thread sees across a block's edge in contiguous text, and gets a private
  // block with its overlap in scattered text.
  View view(Range wanted, bool needs_margins, GrowingArray<uint8_t>& room_for_copy) const {
    const auto size = static_cast<uint32_t>(wanted.size());
    const size_t buffer = buffer_at(wanted.begin);
    const uint64_t offset = wanted.begin - buffer_start(buffer);
    const uint8_t* const bytes = bytes_of(buffers_[buffer]) + offset;
    const uint64_t left = buffers_[buffer].size() - offset;
    const bool has_margins = offset >= View::margin && uint64_t{size} + View::margin <= left;
    if (has_margins || (!needs_margins && size <= left))
      return {bytes, size, wanted.begin, has_margins};
    uint8_t* const text = room_for_copy.at_least(size + 2 * View::margin) + View::margin;
    size <= left ? void(std::memcpy(text, bytes, size)) : copy(wanted, text);
    return {text, size, wanted.begin};
  }
  void copy(Range wanted, void* to) const;

  // Set if the bytes are in a GPU's memory.
  std::optional<void*> gpu_stream() const { return gpu_stream_; }
  const char* gpu_bytes() const { return only_buffer_.data(); }

  bool has_records() const { return records_ != nullptr; }
  size_t record_count() const { return records_->size(); }
  Range record(size_t number) const;

 private:
  void index_buffers(uint64_t origin, std::vector<uint64_t>& room_for_ends) {
    range_ = {origin, origin};
    buffers_.size() == 1 ? void(range_.end += buffers_[0].size()) : list_ends(room_for_ends);
  }
  void list_ends(std::vector<uint64_t>& room);
  size_t buffer_at(uint64_t offset) const {
    return std::ranges::upper_bound(ends_, offset) - ends_.begin();
  }
  uint64_t buffer_start(size_t buffer) const {
    return buffer == 0 ? range_.begin : ends_[buffer - 1];
  }

  std::span<const std::string_view> buffers_;
  std::span<const uint64_t> ends_;  // Of each buffer, if there are several.
  Range range_{};
  const Records* records_ = nullptr;
  std::string_view only_buffer_;  // Of packed records, or of text on a GPU.
  std::optional<void*> gpu_stream_;
};

// Finds the record that holds each of a rising series of offsets. A source without records is
// one record.
class RecordCursor {
 public:
  explicit RecordCursor(const Source& source)
      : source_(source), record_(source.has_records() ? Range{0, 0} : source.range()) {}

  Range seek(uint64_t offset) {
    if (offset >= record_.end) advance_to(offset);
    return record_;
  }

  // Where the record starts. A stream's source lacks its earlier bytes, but they still count.
  uint64_t origin_at(uint64_t offset) { return source_.has_records() ? seek(offset).begin : 0; }

  size_t number() const { return number_; }

 private:
  void advance_to(uint64_t offset);

  const Source& source_;
  size_t number_ = 0;
  Range record_;
};

}  // namespace manymatch
