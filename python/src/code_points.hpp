// Turns byte offsets into UTF-8 into offsets in code points.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace manymatch::python {

inline bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

inline int64_t count_code_points(std::string_view text) {
  constexpr uint64_t low_bits = 0x0101010101010101;
  auto count = static_cast<int64_t>(text.size());
  for (; text.size() >= 8; text.remove_prefix(8)) {
    uint64_t word = 0;
    std::memcpy(&word, text.data(), 8);
    const uint64_t continuations = (word >> 7) & ~(word >> 6) & low_bits;
    count -= static_cast<int64_t>((continuations * low_bits) >> 56);  // Sums the eight bytes.
  }
  for (const char byte : text) count -= is_continuation(byte) ? 1 : 0;
  return count;
}

// Matches come in order, so counting from the previous offset reads the text about once. Long
// matches that overlap would have it go back and forth, so those start from the nearest milestone.
class CodePointCursor {
 public:
  explicit CodePointCursor(std::string_view text = {}) : text_(text) {}

  int64_t at(uint64_t offset, uint32_t pattern) {
    if (offset < text_.size() && is_continuation(text_[offset])) {
      throw std::invalid_argument("pattern " + std::to_string(pattern) +
                                  " matches part of a character: search bytes instead of a str");
    }
    const bool is_far_ahead = offset > offset_ + milestone_bytes && !milestones_.empty();
    if (is_far_ahead || offset + milestone_bytes < offset_) go_to_milestone_before(offset);
    if (offset >= offset_) {
      code_points_ += count_code_points(text_.substr(offset_, offset - offset_));
    } else {
      code_points_ -= count_code_points(text_.substr(offset, offset_ - offset));
    }
    offset_ = offset;
    return code_points_;
  }

 private:
  static constexpr uint64_t milestone_bytes = 256;

  void go_to_milestone_before(uint64_t offset) {
    const size_t number = offset / milestone_bytes;
    if (milestones_.empty()) milestones_.push_back(0);
    while (milestones_.size() <= number) {
      const size_t last = (milestones_.size() - 1) * milestone_bytes;
      milestones_.push_back(milestones_.back() +
                            count_code_points(text_.substr(last, milestone_bytes)));
    }
    offset_ = number * milestone_bytes;
    code_points_ = milestones_[number];
  }

  std::string_view text_;
  std::vector<int64_t> milestones_;  // The code points before each multiple of milestone_bytes.
  uint64_t offset_ = 0;
  int64_t code_points_ = 0;
};

}  // namespace manymatch::python
