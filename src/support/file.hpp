// Files and their descriptors. Failures throw Error, with the path and the cause.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

namespace manymatch {

struct Descriptor {
  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const std::filesystem::path& path, int open_flags);
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }

  int number;
};

[[noreturn]] void fail_on_file(const std::filesystem::path& path,
                               const std::string& cause = std::generic_category().message(errno));

// Returns how many bytes it read, which is fewer than there is room for only at the file's end.
size_t read_at(const Descriptor& file, size_t offset, std::span<char> room,
               const std::filesystem::path& path);

// Whatever happens, a regular file holds either its old contents or all of the new. No one can read
// it who could not read the old one, or any one of the `sources`. A link is followed, and a pipe or
// device is written directly.
void write_file(const std::filesystem::path& path, std::span<const std::string_view> pieces,
                std::span<const std::filesystem::path> sources);

}  // namespace manymatch
