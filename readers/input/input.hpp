// The contents of a file or of an archive's member: decompressed, if its first bytes call for
// that, and turned into UTF-8 on request.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "input/file.hpp"
#include "input/head_reader.hpp"

namespace manymatch::readers {

// What may name a text's encoding. A byte-order mark wins, since it speaks for one file.
struct TextEncoding {
  bool follows_mark = true;
  std::optional<std::string> name{};  // One that iconv knows.
};

enum class Conversion {
  none,
  converted,
  binary_after_mark,  // It is left as it is: its first bytes may be a mark by chance.
};

// It never throws Failure. It ends where the damage is, so that a reader deals with all that came
// before, and its owner then asks for damage().
class Input final : public ByteSource {
 public:
  Input(std::unique_ptr<ByteSource> stored, std::string_view name, bool decompresses = true);

  // Only before the first read().
  Conversion convert_text(const TextEncoding& encoding);

  // Null for a member.
  File* file() const { return file_; }
  // Null unless the contents are a regular file's bytes, which can be read in any order.
  File* plain_file() const {
    return file_ && file_->is_regular() && !is_decoded_ ? file_ : nullptr;
  }
  // Whether its end can vouch for the rest, and is sure to come.
  bool awaits_checksum() const { return !file_ || (is_compressed_ && file_->is_regular()); }
  // Whether it has several chunks, which can be read in any order.
  bool has_ranges(size_t chunk_size) const { return plain_file() && file_->size() > chunk_size; }

  // As in HeadReader.
  std::string_view head(const auto&... is_undecided) { return top_->head(is_undecided...); }

  size_t read(std::span<char> into) override;
  bool is_ready() const override { return !top_ || top_->is_ready(); }
  const std::optional<std::string>& damage() const { return damage_; }
  // Makes a read() that waits for its file, on any thread, report the end.
  void interrupt() const {
    if (file_) file_->interrupt();
  }

 private:
  void add_layer(std::unique_ptr<ByteSource> layer);
  void end();

  std::unique_ptr<ByteSource> stored_;
  File* file_;
  std::vector<std::unique_ptr<ByteSource>> layers_;  // Each reads the one before it.
  std::unique_ptr<HeadReader> top_;                  // Null once the input has ended.
  bool is_decoded_ = false;
  bool is_compressed_ = false;
  std::optional<std::string> damage_;
};

}  // namespace manymatch::readers
