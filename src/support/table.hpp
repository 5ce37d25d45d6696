// The flat arrays that an index is made of. A Buffer is filled, then frozen into a Table, which
// may as well view a mapped file. A struct of tables lists its members in a static `fields()`,
// which is all that saving, loading and measuring it need.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace manymatch {

inline constexpr size_t cache_line = 64;

// Zeroed memory that starts on a cache line, in huge pages if it is large.
std::shared_ptr<void> allocate_zeroed(size_t bytes);

template <class T>
class Buffer : public std::span<T> {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(size_t size) : Buffer(allocate_zeroed(size * sizeof(T)), size) {}

  const std::shared_ptr<void>& owner() const { return owner_; }

 private:
  Buffer(std::shared_ptr<void> memory, size_t size)
      : std::span<T>(static_cast<T*>(memory.get()), size), owner_(std::move(memory)) {}

  std::shared_ptr<void> owner_;
};

template <class T>
class Table : public std::span<const T> {
 public:
  Table() = default;
  Table(std::span<const T> items, std::shared_ptr<const void> owner)
      : std::span<const T>(items), owner_(std::move(owner)) {}
  Table(const Buffer<T>& filled) : Table(filled, filled.owner()) {}
  explicit Table(std::vector<T> items)
      : Table(std::make_shared<const std::vector<T>>(std::move(items))) {}

 private:
  explicit Table(const std::shared_ptr<const std::vector<T>>& items) : Table(*items, items) {}

  std::shared_ptr<const void> owner_;
};

}  // namespace manymatch
