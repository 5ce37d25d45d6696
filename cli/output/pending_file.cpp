#include "output/pending_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "output/output.hpp"
#include "support/platform.hpp"

namespace manymatch::cli {

PendingFile::PendingFile(const std::string& path) {
  std::error_code error;
  const auto resolved = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
  path_ = error ? path : resolved.string();
  const std::filesystem::path folder = resolved.parent_path();
  const bool replaces = stat(path_.c_str(), &replaced_) == 0;
  check_write(!replaces || access(path_.c_str(), W_OK) == 0, path);
  const mode_t mode = replaces ? replaced_.st_mode & ACCESSPERMS : DEFFILEMODE;

  static unsigned made = 0;
  interim_path_ =
      folder / (".manymatch-" + std::to_string(getpid()) + '-' + std::to_string(made++));
  descriptor_ = platform::open_unnamed(folder.c_str(), mode);
  if (descriptor_ < 0) {
    descriptor_ = open(interim_path_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    has_interim_path_ = descriptor_ >= 0;
  }
  check_write(descriptor_ >= 0, path);
  fstat(descriptor_, &status_);
}

PendingFile::~PendingFile() {
  close(descriptor_);
  if (has_interim_path_) unlink(interim_path_.c_str());
}

bool PendingFile::is_or_replaces(const struct stat& file) const {
  const auto is = [&](const struct stat& ours) {
    return file.st_dev == ours.st_dev && file.st_ino == ours.st_ino;
  };
  return is(status_) || is(replaced_);
}

void PendingFile::take_name() {
  has_interim_path_ =
      has_interim_path_ || platform::name_unnamed(descriptor_, interim_path_.c_str());
  check_write(has_interim_path_ && std::rename(interim_path_.c_str(), path_.c_str()) == 0, path_);
  has_interim_path_ = false;
}

}  // namespace manymatch::cli
