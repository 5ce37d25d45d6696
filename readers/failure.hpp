// The error that the readers throw.
#pragma once

#include <cerrno>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <system_error>

namespace manymatch::readers {

// A fault in an input, a list or the output. Whoever catches it adds the file's name.
class Failure : public std::runtime_error {
 public:
  // Lines count from 1.
  explicit Failure(const std::string& reason, uint64_t line = 0)
      : std::runtime_error(reason), line_(line) {}

  std::string located_in(const std::string& name) const {
    return name + (line_ > 0 ? ':' + std::to_string(line_) : "") + ": " + what();
  }

 private:
  uint64_t line_;
};

inline constexpr const char* out_of_memory = "out of memory";

inline std::string errno_text(int code = errno) { return std::generic_category().message(code); }

}  // namespace manymatch::readers
