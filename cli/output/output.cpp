#include "output/output.hpp"

#include <poll.h>
#include <unistd.h>

#include <cstdio>

#include "failure.hpp"
#include "output/escape.hpp"

namespace manymatch::cli {

void check_write(bool has_worked, const std::string& path) {
  if (!has_worked) throw WriteError(path + ": " + errno_text());
}

void write_standard_output(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd awaited{STDOUT_FILENO, POLLOUT, 0};
      poll(&awaited, 1, -1);
    } else if (errno != EINTR) {
      throw WriteError(errno == EPIPE ? "" : "write error: " + errno_text());
    }
  }
}

void print_message(std::string_view message) {
  std::string line = "manymatch: ";
  append_escaped(line, message);
  std::fputs((line += '\n').c_str(), stderr);
}

StandardOutput::StandardOutput(const Settings& settings, Progress& progress)
    : settings_(settings), progress_(progress), is_terminal_(isatty(STDOUT_FILENO)) {
  fstat(STDOUT_FILENO, &status_);
}

void StandardOutput::write(std::string_view bytes) {
  if (bytes.size() < capacity) {
    buffer_ += bytes;
    return flush_if_full();
  }
  flush();
  write_now(bytes);
}

void StandardOutput::flush() {
  write_now(buffer_);
  buffer_.clear();
}

void StandardOutput::write_now(std::string_view bytes) {
  if (bytes.empty() || settings_.quiet) return;
  const auto hidden = is_terminal_ ? progress_.hide() : std::unique_lock<std::mutex>();
  write_standard_output(bytes);
}

void StandardOutput::message(std::string_view text) {
  flush();
  const auto hidden = progress_.hide();
  print_message(text);
}

}  // namespace manymatch::cli
