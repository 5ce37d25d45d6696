// The allocators that a program may set, and the turning of exceptions into statuses.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <string_view>
#include <utility>

#include "abi.hpp"
#include "manymatch/error.hpp"

namespace manymatch::hs {

struct Failure {
  Status status;
};

// What a match handler throws passes through, unless it is one of these.
template <class Body>
Status guarded(const Body& body) {
  try {
    return body();
  } catch (const Failure& failure) {
    return failure.status;
  } catch (const std::bad_alloc&) {
    return Status::no_memory;
  } catch (const Error& error) {
    return error.code() == ErrorCode::bad_index ? Status::invalid : Status::unknown_error;
  }
}

inline bool is_aligned(const void* memory) { return reinterpret_cast<uintptr_t>(memory) % 8 == 0; }

class Allocator {
 public:
  // Null stands for the C library's function.
  void set(Allocate allocate, Free free);

  // These throw Failure.
  void* allocate(size_t bytes) const;
  char* copy(std::string_view text) const;  // With a NUL after it.
  template <class Object>
  Object* place(Object object) const {
    return new (allocate(sizeof object)) Object(std::move(object));
  }

  template <class Object>
  void destroy(Object* object) const {
    std::destroy_at(object);
    free_(object);
  }

 private:
  Allocate allocate_ = std::malloc;
  Free free_ = std::free;
};

inline Allocator database_allocator;
inline Allocator scratch_allocator;
inline Allocator misc_allocator;  // For what the program frees by itself, and for errors.

}  // namespace manymatch::hs
