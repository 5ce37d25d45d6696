// The library's exceptions. Each has a message for a person and a code for a program.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "manymatch/export.h"

namespace manymatch {

enum class MANYMATCH_API ErrorCode {
  invalid_argument,  // An empty pattern, or options that contradict each other.
  limit_exceeded,    // More or longer patterns than options.hpp allows.
  io,                // A saved index could not be read or written.
  bad_index,         // A saved index is truncated, altered, foreign or too new.
  device,            // No driver, no GPU, no GPU memory, or an option that the GPU cannot serve.
  stopped,           // keep_going ended a call that has no partial result, such as compiling.
};

// What the library throws, apart from std::bad_alloc and whatever a caller's sink throws.
class MANYMATCH_API Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

// A fault in one entry of a PatternList. The message is "pattern ENTRY REASON".
class MANYMATCH_API EntryError : public Error {
 public:
  EntryError(ErrorCode code, size_t entry, const std::string& reason)
      : Error(code, "pattern " + std::to_string(entry) + " " + reason),
        entry_(entry),
        reason_size_(reason.size()) {}

  size_t entry() const noexcept { return entry_; }
  // Such as "is empty", for a caller that knows the entry's file and line.
  std::string_view reason() const noexcept {
    std::string_view message = what();
    message.remove_prefix(message.size() - std::min(reason_size_, message.size()));
    return message;
  }

 private:
  size_t entry_;
  size_t reason_size_;
};

}  // namespace manymatch
