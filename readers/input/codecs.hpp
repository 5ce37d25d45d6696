// One interface over the libraries that decompress, and that convert text.
#pragma once

#include <memory>
#include <span>

namespace manymatch::readers {

// The output that a codec is given at a time. Below this, zstd and ISA-L hold decoded bytes back,
// and lose them at a fault.
inline constexpr size_t codec_room = size_t{128} << 10;

// Decodes one member (a frame, a stream) after another.
class Codec {
 public:
  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  // Moves both spans past what it used. Returns true when a member has ended and its checksum is
  // right; the next call then starts another. Throws Failure, with the output moved past what was
  // decoded before the fault.
  virtual bool decode(std::span<char>& input, std::span<char>& output) = 0;
  // The input has ended after a member. Throws Failure if it should not have.
  virtual void finish(std::span<char>& /*output*/) {}
  // Tapes and xz put zeros after members.
  virtual bool may_be_padded() const { return true; }
};

std::unique_ptr<Codec> make_gzip_codec();
std::unique_ptr<Codec> make_zstd_codec();
std::unique_ptr<Codec> make_xz_codec();
std::unique_ptr<Codec> make_lzma_codec();
std::unique_ptr<Codec> make_bzip2_codec();
std::unique_ptr<Codec> make_lz4_codec();

}  // namespace manymatch::readers
