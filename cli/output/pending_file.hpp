// A regular file that takes its name only once it is whole, so a run that fails or is killed leaves
// what had that name as it was. Every call throws WriteError.
#pragma once

#include <sys/stat.h>

#include <string>

namespace manymatch::cli {

class PendingFile {
 public:
  explicit PendingFile(const std::string& path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  int descriptor() const { return descriptor_; }
  // Whether that is this file, or the one that it will replace.
  bool is_or_replaces(const struct stat& file) const;
  void take_name();

 private:
  std::string path_;  // Past any symbolic links.
  std::string interim_path_;
  bool has_interim_path_ = false;
  int descriptor_ = -1;
  struct stat status_ {};
  struct stat replaced_ {};
};

}  // namespace manymatch::cli
