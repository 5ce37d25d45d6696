#include "support/table.hpp"

#include <sys/mman.h>

#include <cstring>
#include <new>

#include "support/bytes.hpp"
#include "support/platform.hpp"

namespace manymatch {
namespace {

constexpr size_t huge_page = size_t{2} << 20;

// Tables are read at random, so from about here on 4 KiB pages overflow the first-level TLB.
constexpr size_t smallest_huge_allocation = size_t{512} << 10;

std::shared_ptr<void> allocate_huge_pages(size_t bytes) {
  const size_t used = ceil_div(bytes, huge_page) * huge_page;
  const size_t mapped = used + huge_page;
  void* const mapping =
      mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();

  void* aligned = mapping;
  size_t space = mapped;
  std::align(huge_page, used, aligned, space);
  platform::ask_for_huge_pages(aligned, used);
  return {aligned, [mapping, mapped](void*) { munmap(mapping, mapped); }};
}

}  // namespace

std::shared_ptr<void> allocate_zeroed(size_t bytes) {
  if (bytes >= smallest_huge_allocation) return allocate_huge_pages(bytes);
  constexpr std::align_val_t alignment{cache_line};
  return {std::memset(::operator new(bytes, alignment), 0, bytes),
          [](void* memory) { ::operator delete(memory, alignment); }};
}

}  // namespace manymatch
