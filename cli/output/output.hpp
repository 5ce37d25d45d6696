// Standard output, buffered, and the messages on standard error. One thread at a time may write.
#pragma once

#include <sys/stat.h>

#include <stdexcept>
#include <string>
#include <string_view>

#include "output/progress.hpp"

namespace manymatch::cli {

// Ends the whole run. It has no message if the reader has merely gone away.
class WriteError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws WriteError, with errno's text, unless the call has worked.
void check_write(bool has_worked, const std::string& path);

void write_standard_output(std::string_view bytes);
void print_message(std::string_view message);

class StandardOutput {
 public:
  StandardOutput(const Settings& settings, Progress& progress);

  // Append to this, and then call flush_if_full().
  std::string& buffer() { return buffer_; }
  void write(std::string_view bytes);
  void flush_if_full() {
    if (buffer_.size() >= capacity) flush();
  }
  void flush();
  bool wants_prompt_lines() const { return is_terminal_ || settings_.line_buffered; }

  // In order with what has been written.
  void message(std::string_view text);

  bool writes_to(const struct stat& file) const {
    return S_ISREG(file.st_mode) && file.st_dev == status_.st_dev && file.st_ino == status_.st_ino;
  }

 private:
  static constexpr size_t capacity = size_t{64} << 10;

  void write_now(std::string_view bytes);

  const Settings& settings_;
  Progress& progress_;
  bool is_terminal_;
  struct stat status_ {};
  std::string buffer_;
};

}  // namespace manymatch::cli
