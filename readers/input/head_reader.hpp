// Shows a source's first bytes before they are read, so that its format can be told.
#pragma once

#include <exception>

#include "input/byte_source.hpp"
#include "input/chunk.hpp"

namespace manymatch::readers {

// A file is binary if this many of its first bytes hold a NUL.
inline constexpr size_t head_size = size_t{32} << 10;

class HeadReader final : public ByteSource {
 public:
  explicit HeadReader(ByteSource& source) : source_(source) {}

  // The first head_size bytes, or as many as have arrived. Only before the first read().
  std::string_view head() {
    return head([](std::string_view arrived) { return arrived.empty(); });
  }
  // The same, but it waits for more while `is_undecided` says so.
  std::string_view head(const auto& is_undecided) {
    while (!has_ended_ && unread_.size() < head_size &&
           (is_undecided(unread_) || source_.is_ready())) {
      extend();
    }
    return unread_;
  }

  size_t read(std::span<char> into) override;
  bool is_ready() const override { return !unread_.empty() || has_ended_ || source_.is_ready(); }

 private:
  void extend();

  ByteSource& source_;
  GrowingBuffer head_;
  std::string_view unread_;
  bool has_ended_ = false;
  std::exception_ptr failure_;  // It belongs after the head.
};

}  // namespace manymatch::readers
