// Recognises compressed bytes, and reads a source through a codec.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "input/codecs.hpp"
#include "input/head_reader.hpp"

namespace manymatch::readers {

struct Compression {
  std::string_view name;
  std::string_view suffix;  // Of a file's name.
  std::string_view magic;   // '?' stands for any byte.
  std::unique_ptr<Codec> (*make_codec)();
  bool needs_suffix = false;  // The magic is too short to tell.
};

// Null if the source is not compressed.
const Compression* detect_compression(HeadReader& source, std::string_view file_name);

// Gives every byte that can be decoded, and only then throws Failure for a cut or corrupt spot.
class Decoder final : public ByteSource {
 public:
  Decoder(ByteSource& source, std::string_view name, std::unique_ptr<Codec> codec)
      : source_(source), name_(name), codec_(std::move(codec)) {}

  size_t read(std::span<char> into) override;
  bool is_ready() const override { return !decoded_.empty() || failure_ || source_.is_ready(); }

 private:
  bool refill();
  void finish();
  void decode_without_waiting();

  ByteSource& source_;
  std::string name_;  // Of the format, for messages.
  std::unique_ptr<Codec> codec_;
  GrowingBuffer encoded_buffer_;
  GrowingBuffer decoded_buffer_;
  std::span<char> encoded_;   // What is still to be decoded.
  std::string_view decoded_;  // What is still to be read.
  bool is_between_members_ = true;
  bool has_ended_ = false;
  std::optional<std::string> failure_;
};

}  // namespace manymatch::readers
