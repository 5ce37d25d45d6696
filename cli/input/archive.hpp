// The members of a zip, tar or 7z file, one after another, through libarchive. That sees only
// decompressed bytes: its own gzip filter lets corrupt data pass.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "input/input.hpp"
#include "input/signatures.hpp"

struct archive;
struct archive_entry;

namespace manymatch::cli {

class Archive {
 public:
  struct Member {
    std::string name;
    std::unique_ptr<ByteSource> bytes;  // Not to be read after the following next().
  };

  Archive(std::unique_ptr<Input> input, Packaging packaging);

  // The next regular file, if there is one. Damage throws Failure, after the intact members.
  std::optional<Member> next();
  const Input& input() const { return *input_; }

 private:
  class MemberBytes;

  void open();
  std::optional<Member> read_member();
  int read_header(archive_entry*& entry);
  void spool();
  std::string_view read_piece();
  int64_t seek(int64_t offset, int whence);
  void check_end();
  std::string explain(int status);

  std::unique_ptr<Input> input_;
  Packaging packaging_;
  std::unique_ptr<File> spooled_;
  const File* seekable_;  // Null if the archive is read in order.
  uint64_t position_ = 0;
  std::string_view prefix_;  // What libarchive gets before the input.
  GrowingBuffer piece_;
  std::string tail_;  // The last bytes that were read.
  uint64_t entries_read_ = 0;
  uint64_t entries_to_skip_ = 0;  // They were read before a second attempt.
  bool is_broken_ = false;
  std::optional<std::string> damage_;
  std::unique_ptr<archive, int (*)(archive*)> reader_;
};

}  // namespace manymatch::cli
