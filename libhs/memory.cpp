#include "memory.hpp"

namespace manymatch::hs {

void Allocator::set(Allocate allocate, Free free) {
  allocate_ = allocate != nullptr ? allocate : std::malloc;
  free_ = free != nullptr ? free : std::free;
}

void* Allocator::allocate(size_t bytes) const {
  void* const memory = allocate_(bytes);
  if (memory == nullptr) throw Failure{Status::no_memory};
  if (is_aligned(memory)) return memory;
  free_(memory);
  throw Failure{Status::bad_allocator};
}

char* Allocator::copy(std::string_view text) const {
  auto* const bytes = static_cast<char*>(allocate(text.size() + 1));
  bytes[text.copy(bytes, text.size())] = '\0';
  return bytes;
}

HS_FUNCTION Status hs_set_database_allocator(Allocate allocate, Free free) {
  database_allocator.set(allocate, free);
  return Status::success;
}

HS_FUNCTION Status hs_set_scratch_allocator(Allocate allocate, Free free) {
  scratch_allocator.set(allocate, free);
  return Status::success;
}

HS_FUNCTION Status hs_set_misc_allocator(Allocate allocate, Free free) {
  misc_allocator.set(allocate, free);
  return Status::success;
}

HS_FUNCTION Status hs_set_allocator(Allocate allocate, Free free) {
  database_allocator.set(allocate, free);
  scratch_allocator.set(allocate, free);
  return hs_set_misc_allocator(allocate, free);
}

}  // namespace manymatch::hs
