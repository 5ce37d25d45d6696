// The file that an index is loaded from. It is either copied, so that nothing that later happens to
// the file matters, or mapped, so that processes share its memory.
#pragma once

#include <filesystem>
#include <string>

#include "support/file.hpp"
#include "support/table.hpp"

namespace manymatch {

// Failures throw Error, with the path and the cause.
class LoadedFile {
 public:
  explicit LoadedFile(const std::filesystem::path& path);

  size_t size() const { return size_; }
  // As many bytes as a header has, or all of a shorter file.
  std::string_view opening() const { return opening_; }

  Table<char> copy(unsigned threads) const;
  Table<char> map() const;

  // Renaming or removing the file is no change: its bytes stay as they were.
  void check_unchanged() const;

 private:
  size_t current_size() const;
  std::string current_opening() const;

  std::filesystem::path path_;
  Descriptor descriptor_;
  size_t size_;
  std::string opening_;  // It holds the checksum, so it differs for any other index.
};

}  // namespace manymatch
