// The errors that the command reports.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace manymatch::cli {

// A fault in an input, a list or the output. Whoever catches it adds the file's name.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A command line that cannot be followed. An empty message means that getopt has printed one.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline std::string errno_text(int code = errno) { return std::generic_category().message(code); }

}  // namespace manymatch::cli
