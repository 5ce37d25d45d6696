// Turns byte offsets into UTF-8 into offsets in code points.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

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

// Matches come in order, so counting from the previous offset reads the text about once.
class CodePointCursor {
 public:
  explicit CodePointCursor(std::string_view text = {}) : text_(text) {}

  int64_t at(uint64_t offset, uint32_t pattern) {
    if (offset < text_.size() && is_continuation(text_[offset])) {
      throw std::invalid_argument("pattern " + std::to_string(pattern) +
                                  " matches part of a character: search bytes instead of a str");
    }
    if (offset >= offset_) {
      code_points_ += count_code_points(text_.substr(offset_, offset - offset_));
    } else {
      code_points_ -= count_code_points(text_.substr(offset, offset_ - offset));
    }
    offset_ = offset;
    return code_points_;
  }

 private:
  std::string_view text_;
  uint64_t offset_ = 0;
  int64_t code_points_ = 0;
};

}  // namespace manymatch::python
