// An open file, pipe or device. Files are read, never mapped, so truncation cannot crash a scan.
#pragma once

#include <sys/stat.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <string>

#include "input/byte_source.hpp"

namespace manymatch::readers {

// As open(2) and fstatat(2), but the path may be longer than PATH_MAX, as in a deep tree.
int open_path(const std::string& path, int flags);
int stat_path(const std::string& path, struct stat& status, int flags);

class File final : public ByteSource {
 public:
  // "-" is standard input. Offsets count from where it stands.
  explicit File(const std::string& path);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() override;

  const struct stat& status() const { return status_; }
  bool is_regular() const { return S_ISREG(status_.st_mode); }
  // The size that a regular file had when it was opened; 0 for anything else.
  uint64_t size() const { return size_; }
  // Takes a regular file's size again.
  void measure();

  size_t read(std::span<char> into) override;
  bool is_ready() const override;

  // Fills `into` from a regular file. Any number of threads may call it at once.
  void read_at(uint64_t offset, std::span<char> into) const;
  // Leaves standard input at this offset for the next program, if it is a regular file.
  void leave_at(uint64_t offset) const;
  // Makes a read() that waits, on any thread, report the end.
  void interrupt() const;
  // Gives up the descriptor, unless it is standard input.
  void close();

  // Has every byte that is read from now on added to `counter`.
  void report_progress_to(std::atomic<uint64_t>& counter) { progress_ = &counter; }

 private:
  void finish_reading();

  int descriptor_;
  bool is_standard_input_;
  std::array<int, 2> interruption_{-1, -1};  // A wakeup, for inputs that can keep a reader waiting.
  struct stat status_ {};
  uint64_t start_ = 0;
  uint64_t size_ = 0;
  uint64_t consumed_ = 0;
  bool has_ended_ = false;

  std::atomic<uint64_t>* progress_ = nullptr;
};

}  // namespace manymatch::readers
