// The input of the calls that search one text. A string or string_view converts to it.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string_view>

namespace manymatch {

// One logical text, in one buffer or scattered over several. A match may span buffers.
// It views the caller's memory and copies nothing.
class Text {
 public:
  template <std::convertible_to<std::string_view> String>
  Text(const String& contiguous) : contiguous_(contiguous) {}  // NOLINT(*-explicit-constructor)

  static Text scattered(std::span<const std::string_view> buffers) {
    Text text{std::string_view{}};
    text.scattered_ = buffers;
    return text;
  }

  // The same text, searched only for the matches that start in [begin, end). They may read the
  // bytes outside, and their offsets still count from the text's start. This is how to search one
  // shard of a longer text. The leftmost kinds begin afresh at `begin`.
  Text within(uint64_t begin, uint64_t end) const {
    Text text = *this;
    text.begin_ = begin;
    text.end_ = end;
    return text;
  }

  uint64_t starts_from() const noexcept { return begin_; }
  uint64_t starts_before() const noexcept { return end_; }

  std::span<const std::string_view> buffers() const noexcept {
    return scattered_.empty() ? std::span(&contiguous_, 1) : scattered_;
  }

 private:
  std::string_view contiguous_;
  std::span<const std::string_view> scattered_;
  uint64_t begin_ = 0;
  uint64_t end_ = UINT64_MAX;
};

}  // namespace manymatch
