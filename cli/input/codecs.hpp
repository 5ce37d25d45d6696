// One interface over the decompression libraries.
#pragma once

#include <memory>
#include <span>

namespace manymatch::cli {

// Decodes one member (a frame, a stream) after another.
class Codec {
 public:
  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  // Moves both spans past what it used. Returns true when a member has ended and its checksum is
  // right; the next call then starts another. Throws Failure.
  virtual bool decode(std::span<char>& input, std::span<char>& output) = 0;
};

std::unique_ptr<Codec> make_gzip_codec();
std::unique_ptr<Codec> make_zstd_codec();
std::unique_ptr<Codec> make_xz_codec();
std::unique_ptr<Codec> make_bzip2_codec();

}  // namespace manymatch::cli
