#include "input/chunk.hpp"

#include <cstdlib>
#include <new>

#include "support/platform.hpp"

namespace manymatch::readers {
namespace {

// Filling a buffer this large a page at a time takes twice as long as reading and scanning it.
constexpr size_t least_for_huge_pages = size_t{8} << 20;

}  // namespace

void GrowingBuffer::grow(size_t least) {
  const size_t capacity = std::max(least, capacity_ + capacity_ / 4);
  char* const old = data_.release();
  auto* const grown = static_cast<char*>(std::realloc(old, capacity + padding));
  data_.reset(grown ? grown : old);
  if (!grown) throw std::bad_alloc();
  capacity_ = capacity;
  if (capacity >= least_for_huge_pages) platform::ask_for_huge_pages(grown);
}

}  // namespace manymatch::readers
