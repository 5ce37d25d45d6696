// The members of a zip, tar, 7z or ar file, one after another, through libarchive. That sees only
// decompressed bytes: its own gzip filter lets corrupt data pass.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "input/input.hpp"
#include "input/signatures.hpp"
#include "notices.hpp"

struct archive;
struct archive_entry;

namespace manymatch::readers {

class Archive {
 public:
  struct Member {
    std::string name;                   // Empty for a zip's stub.
    std::unique_ptr<ByteSource> bytes;  // Not to be read after the following next().
  };

  Archive(std::unique_ptr<Input> input, Packaging packaging, uint64_t stub_size, Notices& notices);

  // The next regular file, if there is one. Damage throws Failure, after the intact members.
  std::optional<Member> next();
  const Input& input() const { return *input_; }

 private:
  class MemberBytes;
  class StubBytes;

  void open();
  void restart_in_order(uint64_t entries_to_skip);
  std::optional<Member> read_member();
  std::string name_of(archive_entry* entry) const;
  int read_header(archive_entry*& entry);
  void spool();
  std::string_view read_piece();
  int64_t seek(int64_t offset, int whence);
  void check_end();
  std::string explain(int status);

  std::unique_ptr<Input> input_;
  Packaging packaging_;
  uint64_t stub_size_;
  bool owes_stub_;
  Notices& notices_;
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

}  // namespace manymatch::readers
