#include "support/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>
#include <string>
#include <system_error>

#include "manymatch/error.hpp"
#include "support/platform.hpp"

namespace manymatch {
namespace {

namespace fs = std::filesystem;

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

// The last link may lead to a file that does not exist yet. There must be no cycle.
fs::path follow_links(fs::path path) {
  for (std::error_code is_no_link;;) {
    const fs::path next = fs::read_symlink(path, is_no_link);
    if (is_no_link) return path;
    path = path.parent_path() / next;
  }
}

gid_t group_of_new_file(const fs::path& path) {
  struct stat folder {};
  const bool is_inherited =
      stat((path.parent_path() / ".").c_str(), &folder) == 0 && (folder.st_mode & S_ISGID) != 0;
  return is_inherited ? folder.st_gid : getegid();
}

// The most permissions that a file of this group can have, and be no more readable than `model`.
mode_t permissions_within(const fs::path& model, gid_t group) {
  struct stat status {};
  if (stat(model.c_str(), &status) != 0) return S_IRWXU;
  if (!S_ISREG(status.st_mode)) return ACCESSPERMS;
  // With an access list, the mode does not tell who may read.
  if (platform::has_access_list(model.c_str())) return S_IRWXU;
  const bool group_reads = (status.st_mode & S_IRGRP) != 0;
  const bool others_read = (status.st_mode & S_IROTH) != 0;
  if (status.st_gid != group) return group_reads && others_read ? ACCESSPERMS : S_IRWXU;
  return S_IRWXU | (group_reads ? S_IRWXG : 0) | (others_read ? S_IRWXO : 0);
}

mode_t permissions_within(std::span<const fs::path> models, gid_t group) {
  mode_t permissions = ACCESSPERMS;
  for (const fs::path& model : models) permissions &= permissions_within(model, group);
  return permissions;
}

// Makes a file that is to take the place of `target`. At no moment is it too readable, since
// whoever opened it then could read what is written later. Returns -1 if that fails.
int create_draft(const fs::path& draft, const fs::path& target, std::span<const fs::path> sources) {
  constexpr int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
  struct stat old {};
  const bool replaces = stat(target.c_str(), &old) == 0;
  gid_t group = group_of_new_file(target);
  const mode_t allowed = replaces ? S_IRWXU : permissions_within(sources, group);
  // A folder may give a new file an access list, which the group's permissions then extend to.
  const bool inherits_list = platform::passes_on_access_list((target.parent_path() / ".").c_str());
  const bool is_private = inherits_list && allowed != ACCESSPERMS;
  const int file = open(draft.c_str(), flags, DEFFILEMODE & (is_private ? S_IRWXU : allowed));
  if (file >= 0 && (replaces || is_private)) platform::remove_access_list(file);
  if (file < 0 || !replaces) return file;
  if (fchown(file, -1, old.st_gid) == 0) group = old.st_gid;
  fchmod(file,
         old.st_mode & permissions_within(target, group) & permissions_within(sources, group));
  return file;
}

}  // namespace

void fail_on_file(const std::filesystem::path& path, const std::string& cause) {
  throw Error(ErrorCode::io, path.string() + ": " + cause);
}

Descriptor::Descriptor(const fs::path& path, int open_flags)
    : number(open(path.c_str(), open_flags | O_CLOEXEC | O_NOCTTY)) {
  if (number < 0) fail_on_file(path);
}

size_t read_at(const Descriptor& file, size_t offset, std::span<char> room, const fs::path& path) {
  size_t filled = 0;
  for (ssize_t added = 1; filled < room.size() && added != 0;) {
    added = pread(file.number, &room[filled], room.size() - filled,
                  static_cast<off_t>(offset + filled));
    if (added < 0 && errno != EINTR) fail_on_file(path);
    filled += std::max<ssize_t>(added, 0);
  }
  return filled;
}

void write_file(const fs::path& path, std::span<const std::string_view> pieces,
                std::span<const fs::path> sources) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail_on_file(path);
  // A file that is reached only through /dev/fd has no name that another could take.
  if (exists && (!S_ISREG(old.st_mode) || old.st_nlink == 0)) {
    const Descriptor file(path, O_WRONLY | O_TRUNC);
    if (!write_all(file.number, pieces)) fail_on_file(path);
    return;
  }

  const fs::path target = follow_links(path);
  const std::string draft = target.string() + ".partial-" + std::to_string(std::random_device()());
  const Descriptor file(create_draft(draft, target, sources));
  if (file.number < 0) fail_on_file(path);
  if (write_all(file.number, pieces) && fsync(file.number) == 0 &&
      rename(draft.c_str(), target.c_str()) == 0) {
    return;
  }
  const std::string cause = std::generic_category().message(errno);
  unlink(draft.c_str());
  fail_on_file(path, cause);
}

}  // namespace manymatch
