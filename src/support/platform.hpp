// Every call that POSIX lacks: its form on Linux, and then a portable one, as for macOS.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <thread>

#if defined(__linux__)
#include <malloc.h>
#include <sched.h>
#include <sys/eventfd.h>
#include <sys/xattr.h>
#else
#include <sys/acl.h>
#endif

namespace manymatch::platform {

#if defined(__linux__)

// The cores that the calling thread may run on.
class Cores {
 public:
  Cores() { sched_getaffinity(0, sizeof allowed_, &allowed_); }

  unsigned count() const { return CPU_COUNT(&allowed_); }

  // Keeps the calling thread on one of them, until unpin().
  void pin_to(unsigned rank) const {
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (!CPU_ISSET(core, &allowed_) || rank-- != 0) continue;
      cpu_set_t only{};
      CPU_SET(core, &only);
      sched_setaffinity(0, sizeof only, &only);
      return;
    }
  }
  void unpin() const { sched_setaffinity(0, sizeof allowed_, &allowed_); }

 private:
  cpu_set_t allowed_{};
};

// As rfind, at the speed of memchr.
inline size_t find_last(std::string_view text, char byte) {
  const void* found = text.empty() ? nullptr : memrchr(text.data(), byte, text.size());
  return found ? static_cast<const char*>(found) - text.data() : std::string_view::npos;
}

// Only advice: a refusal costs speed alone.
inline void ask_for_huge_pages(void* pages, size_t size) { madvise(pages, size, MADV_HUGEPAGE); }

// The same for all of a block from malloc. A mapping that is split cannot grow without a copy.
inline void ask_for_huge_pages(char* block) {
  const size_t lead = reinterpret_cast<uintptr_t>(block) % getpagesize();
  ask_for_huge_pages(block - lead, lead + malloc_usable_size(block));
}

// Has malloc keep this much freed memory, in blocks of up to `largest_block`, for later calls.
inline void keep_freed_memory([[maybe_unused]] int total, [[maybe_unused]] int largest_block) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, largest_block);
  mallopt(M_TRIM_THRESHOLD, total);
#endif
}

inline void set_pipe_capacity(int pipe, int bytes) { fcntl(pipe, F_SETPIPE_SZ, bytes); }

// A descriptor to poll, and one whose eight-byte write makes that ready. They may be the same.
inline std::array<int, 2> open_wakeup() {
  const int event = eventfd(0, EFD_CLOEXEC);
  return {event, event};
}

// Opens a folder just to reach what is in it, which needs no right to read it.
inline constexpr int open_to_traverse = O_PATH;

// A file with no name, which vanishes with the process; -1 if the file system cannot make one.
inline int open_unnamed(const char* folder, mode_t mode) {
  if (access("/proc/self/fd", F_OK) != 0) return -1;  // It could never be named, as in a chroot.
  return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
}

inline bool name_unnamed(int file, const char* path) {
  const std::string link = "/proc/self/fd/" + std::to_string(file);
  return linkat(AT_FDCWD, link.c_str(), AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

inline bool has_access_list(const char* path) {
  return getxattr(path, "system.posix_acl_access", nullptr, 0) > 0;
}

// Whether new files in the folder may inherit an access list.
inline bool passes_on_access_list(const char* folder) {
  return getxattr(folder, "system.posix_acl_default", nullptr, 0) > 0;
}

inline void remove_access_list(int file) { fremovexattr(file, "system.posix_acl_access"); }

#else

struct Cores {
  static unsigned count() { return std::thread::hardware_concurrency(); }
  static void pin_to(unsigned /*rank*/) {}
  static void unpin() {}
};

inline size_t find_last(std::string_view text, char byte) { return text.rfind(byte); }

inline void ask_for_huge_pages(void* /*pages*/, size_t /*size*/) {}
inline void ask_for_huge_pages(char* /*block*/) {}
inline void keep_freed_memory(int /*total*/, int /*largest_block*/) {}
inline void set_pipe_capacity(int /*pipe*/, int /*bytes*/) {}

inline std::array<int, 2> open_wakeup() {
  std::array ends{-1, -1};
  if (pipe(ends.data()) != 0) return {-1, -1};
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return ends;
}

inline constexpr int open_to_traverse = O_SEARCH;

inline int open_unnamed(const char* /*folder*/, mode_t /*mode*/) { return -1; }
inline bool name_unnamed(int /*file*/, const char* /*path*/) { return false; }

inline bool has_access_list(const char* path) {
  const acl_t list = acl_get_file(path, ACL_TYPE_EXTENDED);
  if (list != nullptr) acl_free(list);
  return list != nullptr;
}

inline bool passes_on_access_list(const char* folder) { return has_access_list(folder); }

inline void remove_access_list(int file) {
  const acl_t empty = acl_init(0);
  acl_set_fd_np(file, empty, ACL_TYPE_EXTENDED);
  acl_free(empty);
}

#endif

}  // namespace manymatch::platform
