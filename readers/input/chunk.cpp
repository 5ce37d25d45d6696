#include "input/chunk.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <new>

namespace manymatch::readers {
namespace {

// Filling a buffer this large a page at a time takes twice as long as reading and scanning it.
constexpr size_t least_for_huge_pages = size_t{8} << 20;

// The advice covers the allocation's whole mapping: one that is split cannot grow without a copy.
void ask_for_huge_pages(char* allocation) {
  const size_t lead = reinterpret_cast<uintptr_t>(allocation) % getpagesize();
  madvise(allocation - lead, lead + malloc_usable_size(allocation), MADV_HUGEPAGE);
}

}  // namespace

void GrowingBuffer::grow(size_t least) {
  const size_t capacity = std::max(least, capacity_ + capacity_ / 4);
  char* const old = data_.release();
  auto* const grown = static_cast<char*>(std::realloc(old, capacity + padding));
  data_.reset(grown ? grown : old);
  if (!grown) throw std::bad_alloc();
  capacity_ = capacity;
  if (capacity >= least_for_huge_pages) ask_for_huge_pages(grown);
}

}  // namespace manymatch::readers
