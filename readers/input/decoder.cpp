#include "input/decoder.hpp"

#include <algorithm>
#include <array>

#include "failure.hpp"

namespace manymatch::readers {
namespace {

using namespace std::string_view_literals;

constexpr std::array<Compression, 8> compressions{{
    {"gzip", ".gz", "\x1F\x8B\x08", make_gzip_codec},
    {"zstd", ".zst", "\x28\xB5\x2F\xFD", make_zstd_codec},
    {"xz", ".xz", "\xFD\x37\x7A\x58\x5A\x00"sv, make_xz_codec},
    {"bzip2", ".bz2", "BZh?1AY&SY", make_bzip2_codec},
    {"bzip2", ".bz2", "BZh?\x17\x72\x45\x38\x50\x90", make_bzip2_codec},  // Empty.
    {"lz4", ".lz4", "\x04\x22\x4D\x18", make_lz4_codec},
    // It has no magic, but usual settings, and then a size that most writers leave unknown.
    {"lzma", ".lzma", "\x5D\0\0??\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"sv, make_lzma_codec},
    {"lzma", ".lzma", "\x5D\0\0"sv, make_lzma_codec, true},
}};

// Compares as many bytes as both have, and stops counting at two.
size_t count_differences(std::string_view head, std::string_view magic) {
  size_t differences = 0;
  for (size_t i = 0; i < std::min(head.size(), magic.size()) && differences < 2; ++i) {
    differences += magic[i] != '?' && magic[i] != head[i];
  }
  return differences;
}

// zstd and lz4 share 16 kinds of frame that hold no data. Their magic is followed by their size.
constexpr size_t skippable_header_size = 8;

bool opens_as_skippable_frame(std::string_view head) {
  return !head.empty() && (head[0] & 0xF0) == 0x50 && !count_differences(head, "?\x2A\x4D\x18");
}

std::string_view after_skippable_frames(std::string_view head) {
  while (head.size() >= skippable_header_size && opens_as_skippable_frame(head)) {
    size_t size = 0;
    for (size_t i = 7; i >= 4; --i) size = size << 8 | static_cast<uint8_t>(head[i]);
    head.remove_prefix(std::min(skippable_header_size + size, head.size()));
  }
  return head;
}

bool could_become_magic(std::string_view head) {
  head = after_skippable_frames(head);
  return opens_as_skippable_frame(head) ||
         std::ranges::any_of(compressions, [&](const Compression& compression) {
           return head.size() < compression.magic.size() &&
                  !count_differences(head, compression.magic);
         });
}

// A file that is named as compressed and nearly has the magic is damaged, not plain: its codec
// will say so.
bool is_in(const Compression& compression, std::string_view file_name, std::string_view head) {
  const size_t differences = count_differences(head, compression.magic);
  if (differences > 1) return false;
  const bool is_named_so = file_name.ends_with(compression.suffix);
  if (head.size() < compression.magic.size()) return is_named_so && !head.empty() && !differences;
  return (differences == 0 && !compression.needs_suffix) || is_named_so;
}

}  // namespace

const Compression* detect_compression(HeadReader& source, std::string_view file_name) {
  // A pipe is waited for only while it is undecided, so that a short first line is not held up.
  const std::string_view head = source.head(could_become_magic);
  if (head.size() >= 4 && opens_as_skippable_frame(head)) {
    const Compression& lz4 = *std::ranges::find(compressions, "lz4", &Compression::name);
    const std::string_view frame = after_skippable_frames(head);
    const bool is_lz4 = frame.empty() ? file_name.ends_with(lz4.suffix) : is_in(lz4, "", frame);
    return is_lz4 ? &lz4 : std::ranges::find(compressions, "zstd", &Compression::name);
  }
  for (const Compression& compression : compressions) {
    if (is_in(compression, file_name, head)) return &compression;
  }
  return nullptr;
}

size_t Decoder::read(std::span<char> into) {
  while (decoded_.empty()) {
    if (failure_) throw Failure(*failure_);
    if (has_ended_) return 0;
    if (!refill()) finish();
    decode_without_waiting();
  }
  const size_t size = decoded_.copy(into.data(), into.size());
  decoded_.remove_prefix(size);
  decode_without_waiting();
  return size;
}

bool Decoder::refill() {
  const std::span buffer(encoded_buffer_.reserve(codec_room), codec_room);
  const size_t kept = encoded_.size();
  std::ranges::copy(encoded_, buffer.begin());
  encoded_ = buffer.first(kept + source_.read(buffer.subspan(kept)));
  return encoded_.size() > kept;
}

void Decoder::finish() {
  if (!is_between_members_) throw Failure("truncated " + name_ + " data");
  has_ended_ = true;
  std::span room(decoded_buffer_.reserve(codec_room), codec_room);
  codec_->finish(room);
  decoded_ = {decoded_buffer_.data(), codec_room - room.size()};
}

// The codec always gets the same room, so what it yields before a fault does not depend on the
// size of the reads.
void Decoder::decode_without_waiting() {
  while (decoded_.empty() && !failure_) {
    if (is_between_members_) {
      const bool may_be_padded = codec_->may_be_padded();
      while (may_be_padded && !encoded_.empty() && encoded_[0] == 0) encoded_ = encoded_.subspan(1);
      if (encoded_.empty()) return;
    }
    const size_t had = encoded_.size();
    std::span room(decoded_buffer_.reserve(codec_room), codec_room);
    try {
      is_between_members_ = codec_->decode(encoded_, room);
    } catch (const Failure& failure) {
      failure_ = failure.what();
    }
    decoded_ = {decoded_buffer_.data(), codec_room - room.size()};
    if (encoded_.size() == had && !is_between_members_) return;
  }
}

}  // namespace manymatch::readers
