#include "input/input.hpp"

#include <algorithm>
#include <array>

#include "failure.hpp"

namespace manymatch::cli {
namespace {

using namespace std::string_view_literals;

constexpr size_t packed_buffer_size = size_t{128} << 10;

struct Compression {
  std::string_view name;
  std::string_view suffix;
  std::string_view magic;  // '?' stands for any byte.
  std::unique_ptr<Codec> (*make_codec)();
};

constexpr std::array<Compression, 6> compressions{{
    {"gzip", ".gz", "\x1F\x8B\x08", make_gzip_codec},
    {"zstd", ".zst", "\x28\xB5\x2F\xFD", make_zstd_codec},
    {"zstd", ".zst", "\x50\x2A\x4D\x18", make_zstd_codec},  // A skippable frame, as from pzstd.
    {"xz", ".xz", "\xFD\x37\x7A\x58\x5A\x00"sv, make_xz_codec},
    {"bzip2", ".bz2", "BZh?1AY&SY", make_bzip2_codec},
    {"bzip2", ".bz2", "BZh?\x17\x72\x45\x38\x50\x90", make_bzip2_codec},  // An empty stream.
}};

// Compares as many bytes as both have.
size_t count_differences(std::string_view head, std::string_view magic) {
  size_t differences = 0;
  for (size_t i = 0; i < std::min(head.size(), magic.size()); ++i) {
    differences += magic[i] != '?' && magic[i] != head[i];
  }
  return differences;
}

bool could_become_magic(std::string_view head) {
  return std::ranges::any_of(compressions, [&](const Compression& compression) {
    return head.size() < compression.magic.size() && !count_differences(head, compression.magic);
  });
}

// A file that is named as compressed and nearly has the magic is damaged, not plain: its codec
// will say so.
bool is_in_format(const Compression& compression, std::string_view path, std::string_view head) {
  const size_t differences = count_differences(head, compression.magic);
  const bool is_named_so = path.ends_with(compression.suffix);
  if (head.size() < compression.magic.size()) return is_named_so && !head.empty() && !differences;
  return differences <= (is_named_so ? 1 : 0);
}

}  // namespace

Input::Input(const std::string& path, bool decompress) : file_(path) {
  if (decompress) detect_compression(path);
}

void Input::detect_compression(std::string_view path) {
  // A pipe is waited for only while it is undecided, so that a short first line is not held up.
  std::string_view head = file_.peek(head_size);
  for (size_t had = 0; head.size() > had && could_become_magic(head);) {
    had = head.size();
    head = file_.peek(head_size);
  }
  for (const Compression& compression : compressions) {
    if (!is_in_format(compression, path, head)) continue;
    format_ = compression.name;
    codec_ = compression.make_codec();
    buffer_.resize(packed_buffer_size);
    return;
  }
}

std::string_view Input::head() {
  if (!is_compressed()) return file_.peek_available(head_size);
  decoded_head_.resize(head_size);
  decoded_head_.resize(read_available(decoded_head_).size);
  return unread_head_ = decoded_head_;
}

bool Input::refill() {
  packed_ = std::span(buffer_).first(file_.read(buffer_));
  return !packed_.empty();
}

size_t Input::read(std::span<char> into) {
  if (!is_compressed()) return file_.read(into);
  if (const size_t size = unread_head_.copy(into.data(), into.size())) {
    unread_head_.remove_prefix(size);
    return size;
  }
  while (codec_) {
    if (is_between_members_) {
      // Tapes and xz pad members with zeros.
      while (!packed_.empty() && packed_.front() == '\0') packed_ = packed_.subspan(1);
      if (packed_.empty()) {
        if (!refill()) codec_.reset();
        continue;
      }
    }
    std::span<char> room = into;
    is_between_members_ = codec_->decode(packed_, room);
    if (room.size() < into.size()) return into.size() - room.size();
    if (!is_between_members_ && packed_.empty() && !refill()) {
      throw Failure("truncated " + std::string(format_) + " data");
    }
  }
  return 0;
}

}  // namespace manymatch::cli
