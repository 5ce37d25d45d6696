// Crossing between C and C++: the handles, checked arguments, and exceptions turned into statuses.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "manymatch/manymatch.h"
#include "manymatch/manymatch.hpp"

// A function with C linkage is the same function in whichever namespace it is defined, but there
// GCC does not give it the visibility that manymatch.h declared.
#define MANYMATCH_BEGIN_C_CALLS \
  extern "C" {                  \
  _Pragma("GCC visibility push(default)")
#define MANYMATCH_END_C_CALLS   \
  _Pragma("GCC visibility pop") \
  }

struct manymatch_index {
  manymatch::Index index;
};

struct manymatch_scanner {
  manymatch::Scanner scanner;
};

struct manymatch_condition {
  manymatch::Condition condition;
};

struct manymatch_matches {
  manymatch::Matches matches;
};

struct manymatch_stream {
  manymatch::Stream stream;
};

struct manymatch_buffer {
  std::string bytes;
};

namespace manymatch::c_api {

// Thrown through a scan that the caller stops, so that no partial result is written.
struct CallerStopped : Error {
  CallerStopped() : Error(ErrorCode::stopped, "the caller stopped the scan") {}
};

// Records the message of the exception that is being handled, and gives its status.
manymatch_status current_failure() noexcept;

template <class Call>
[[gnu::always_inline]] inline manymatch_status guarded(const Call& call) noexcept {
  try {
    call();
    return MANYMATCH_OK;
  } catch (...) {
    return current_failure();
  }
}

[[noreturn]] void refuse(const std::string& reason);

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(std::string(name) + " is null");
  return pointer;
}

template <class T>
std::span<T> array(T* items, size_t count, const char* name) {
  return {count == 0 ? items : required(items, name), count};
}

template <class T>
void copy_out(const auto& results, T* to, const char* name) {
  std::ranges::copy(results, array(to, results.size(), name).begin());
}

inline std::string_view view(manymatch_bytes bytes, const char* name) {
  return {array(bytes.data, bytes.size, name).data(), bytes.size};
}

inline const Index& unwrap(const manymatch_index* index) { return required(index, "index")->index; }

inline Scanner& unwrap(manymatch_scanner* scanner) { return required(scanner, "scanner")->scanner; }

std::vector<std::string_view> views(const manymatch_bytes* items, size_t count, const char* name);

// If they are not packed, the result views `separate`.
Records records_from(const manymatch_records* records, std::vector<std::string_view>& separate);

}  // namespace manymatch::c_api
