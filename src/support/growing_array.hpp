// A scratch array for the scan's loops, where std::vector's zeroing would cost time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace manymatch {

// Working memory that only grows and is never cleared, so that pages which stay unused cost
// nothing.
template <class T>
class GrowingArray {
 public:
  T* data() const { return items_.get(); }
  size_t capacity() const { return capacity_; }

  // Keeps the first `kept` items. If it throws, nothing has changed.
  T* at_least(size_t size, size_t kept = 0) {
    if (size > capacity_) [[unlikely]] {
      grow(std::max(size, 2 * capacity_), kept);
    }
    return data();
  }

 private:
  [[gnu::noinline]] void grow(size_t capacity, size_t kept) {
    auto grown = std::make_unique_for_overwrite<T[]>(capacity);
    std::copy_n(data(), kept, grown.get());
    items_ = std::move(grown);
    capacity_ = capacity;
  }

  std::unique_ptr<T[]> items_;
  size_t capacity_ = 0;
};

}  // namespace manymatch
