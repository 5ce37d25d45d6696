// The input of the batch calls, which search many texts at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace manymatch {

// A batch of independent texts, such as packets or rows: no match spans two of them.
// It views the caller's memory and copies nothing.
class Records {
 public:
  // Records that lie anywhere.
  explicit Records(std::span<const std::string_view> records) : separate_(records) {}

  // Records that lie end to end, as in Arrow: record i is data[offsets[i], offsets[i + 1]).
  // The offsets must not decrease. This is the faster form: it is scanned in place.
  Records(const char* data, std::span<const int32_t> offsets) : data_(data), narrow_(offsets) {}
  Records(const char* data, std::span<const int64_t> offsets) : data_(data), wide_(offsets) {}

  size_t size() const noexcept {
    return is_packed() ? narrow_.size() + wide_.size() - 1 : separate_.size();
  }

  std::string_view operator[](size_t index) const noexcept {
    if (!is_packed()) return separate_[index];
    return {data_ + offset(index), offset(index + 1) - offset(index)};
  }

  bool is_packed() const noexcept { return !narrow_.empty() || !wide_.empty(); }
  // Empty if the records are packed.
  std::span<const std::string_view> separate() const noexcept { return separate_; }

 private:
  size_t offset(size_t index) const noexcept {
    return static_cast<size_t>(wide_.empty() ? narrow_[index] : wide_[index]);
  }

  std::span<const std::string_view> separate_;
  const char* data_ = nullptr;
  std::span<const int32_t> narrow_;
  std::span<const int64_t> wide_;
};

}  // namespace manymatch
