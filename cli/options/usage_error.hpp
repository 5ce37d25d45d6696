// The error that reading the command line throws.
#pragma once

#include <stdexcept>

namespace manymatch::cli {

// A command line that cannot be followed. An empty message means that getopt has printed one.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace manymatch::cli
