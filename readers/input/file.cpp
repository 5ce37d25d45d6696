#include "input/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <tuple>

#include "bytes.hpp"
#include "failure.hpp"
#include "support/platform.hpp"

namespace manymatch::readers {
namespace {

// The most that Linux grants by default. It lets the writer run on while a chunk is scanned.
constexpr int pipe_capacity = 1 << 20;
constexpr const char* file_shrank = "the file was truncated while it was being read";

// Calls `act` with a folder and the rest of the path, which is short enough for a system call.
template <class Act>
int at_end_of(const std::string& path, Act act) {
  int folder = AT_FDCWD;
  for (size_t start = 0;;) {
    const size_t slash = path.rfind('/', start + PATH_MAX - 1);
    const bool is_last = path.size() - start < PATH_MAX || slash == npos || slash <= start;
    const std::string part = path.substr(start, is_last ? npos : slash - start);
    const int result = is_last
                           ? act(folder, part.c_str())
                           : openat(folder, part.c_str(), platform::open_to_traverse | O_CLOEXEC);
    if (folder != AT_FDCWD) close(folder);
    if (is_last || result < 0) return result;
    folder = result;
    start = slash + 1;
  }
}

}  // namespace

int open_path(const std::string& path, int flags) {
  return at_end_of(
      path, [&](int folder, const char* rest) { return openat(folder, rest, flags | O_CLOEXEC); });
}

int stat_path(const std::string& path, struct stat& status, int flags) {
  return at_end_of(
      path, [&](int folder, const char* rest) { return fstatat(folder, rest, &status, flags); });
}

File::File(const std::string& path)
    : descriptor_(path == "-" ? STDIN_FILENO : open_path(path, O_RDONLY | O_NOCTTY)),
      is_standard_input_(path == "-") {
  if (descriptor_ < 0 || fstat(descriptor_, &status_) != 0) {
    const std::string reason = errno_text();
    close();
    throw Failure(reason);
  }
  if (is_regular()) {
    const off_t start = is_standard_input_ ? lseek(descriptor_, 0, SEEK_CUR) : 0;
    start_ = std::max<off_t>(start, 0);
    size_ = std::max<off_t>(status_.st_size - start, 0);
  } else {
    interruption_ = platform::open_wakeup();
    if (S_ISFIFO(status_.st_mode)) platform::set_pipe_capacity(descriptor_, pipe_capacity);
  }
}

File::~File() {
  close();
  if (interruption_[0] >= 0) ::close(interruption_[0]);
  if (interruption_[1] != interruption_[0]) ::close(interruption_[1]);
}

void File::measure() {
  if (fstat(descriptor_, &status_) != 0) throw Failure(errno_text());
  size_ = std::max<off_t>(status_.st_size - static_cast<off_t>(start_), 0);
}

void File::close() {
  if (is_standard_input_ || descriptor_ < 0) return;
  ::close(descriptor_);
  descriptor_ = -1;
}

size_t File::read(std::span<char> into) {
  while (!has_ended_) {
    if (!is_regular()) {
      std::array<pollfd, 2> awaited{{{descriptor_, POLLIN, 0}, {interruption_[0], POLLIN, 0}}};
      if (poll(awaited.data(), awaited.size(), -1) > 0 && awaited[1].revents != 0) return 0;
    }
    const ssize_t result = ::read(descriptor_, into.data(), into.size());
    if (result < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (result < 0) throw Failure(errno_text());
    const auto size = static_cast<size_t>(result);
    consumed_ += size;
    if (progress_) progress_->fetch_add(size, std::memory_order_relaxed);
    if (size == 0 || (size < into.size() && consumed_ == size_)) finish_reading();
    return size;
  }
  return 0;
}

void File::finish_reading() {
  has_ended_ = true;
  if (consumed_ >= size_) return;
  // Files under /sys claim more bytes than they hold, so ending early does not prove truncation.
  struct stat now {};
  const bool is_unchanged = fstat(descriptor_, &now) == 0 && now.st_size == status_.st_size;
  if (!is_unchanged) throw Failure(file_shrank);
}

bool File::is_ready() const {
  if (is_regular() || has_ended_) return true;
  pollfd awaited{descriptor_, POLLIN, 0};
  return poll(&awaited, 1, 0) > 0;
}

void File::read_at(uint64_t offset, std::span<char> into) const {
  while (!into.empty()) {
    const ssize_t size =
        pread(descriptor_, into.data(), into.size(), static_cast<off_t>(start_ + offset));
    if (size < 0 && errno == EINTR) continue;
    if (size <= 0) throw Failure(size == 0 ? file_shrank : errno_text());
    if (progress_) progress_->fetch_add(size, std::memory_order_relaxed);
    offset += size;
    into = into.subspan(size);
  }
}

void File::leave_at(uint64_t offset) const {
  if (is_standard_input_ && is_regular()) {
    lseek(descriptor_, static_cast<off_t>(start_ + std::min(offset, size_)), SEEK_SET);
  }
}

void File::interrupt() const {
  constexpr uint64_t once = 1;
  if (interruption_[1] >= 0) std::ignore = write(interruption_[1], &once, sizeof once);
}

}  // namespace manymatch::readers
