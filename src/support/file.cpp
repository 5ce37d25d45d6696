#include "support/file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>
#include <string>
#include <system_error>

#include "manymatch/error.hpp"

namespace manymatch {
namespace {

[[noreturn]] void fail(const std::filesystem::path& path,
                       const std::string& cause = std::generic_category().message(errno)) {
  throw Error(ErrorCode::io, path.string() + ": " + cause);
}

struct Descriptor {
  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }

  int number;
};

bool write_all(int descriptor, std::span<const std::string_view> pieces) {
  for (std::string_view piece : pieces) {
    while (!piece.empty()) {
      const ssize_t written = write(descriptor, piece.data(), piece.size());
      if (written < 0 && errno != EINTR) return false;
      piece.remove_prefix(std::max<ssize_t>(written, 0));
    }
  }
  return true;
}

}  // namespace

Table<char> map_file(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (file.number < 0 || fstat(file.number, &status) != 0) fail(path);
  if (!S_ISREG(status.st_mode)) fail(path, "not a regular file");
  const auto size = static_cast<size_t>(status.st_size);
  if (size == 0) return {};

  void* const mapping = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.number, 0);
  if (mapping == MAP_FAILED) fail(path);
  return {{static_cast<const char*>(mapping), size},
          std::shared_ptr<void>(mapping, [size](void* memory) { munmap(memory, size); })};
}

void replace_file(const std::filesystem::path& path, std::span<const std::string_view> pieces) {
  std::error_code error;
  const std::filesystem::path target = std::filesystem::weakly_canonical(path, error);
  if (error) fail(path, error.message());
  struct stat old {};
  const bool exists = stat(target.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) fail(path, "not a regular file");

  const std::string draft = target.string() + ".partial-" + std::to_string(std::random_device()());
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.number < 0) fail(path);
  if (exists) fchmod(file.number, old.st_mode & 0777);
  if (write_all(file.number, pieces) && fsync(file.number) == 0 &&
      rename(draft.c_str(), target.c_str()) == 0) {
    return;
  }
  const std::string cause = std::generic_category().message(errno);
  unlink(draft.c_str());
  fail(path, cause);
}

}  // namespace manymatch
