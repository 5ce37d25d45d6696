#include "input/codecs.hpp"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lz4frame.h>
#include <lzma.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <string>

#include "failure.hpp"

namespace manymatch::readers {
namespace {

// The most history that a stream may ask its decoder to keep: that of `zstd --long=31`, which
// published dumps use. Only the part that the data fills is ever touched.
constexpr int widest_window_log = 31;
constexpr const char* window_too_wide = "its compression window is larger than the limit of 2 GiB";
constexpr const char* no_memory_for_window = "out of memory for its compression window";

// Runs one step of a library whose state has zlib's four cursor fields.
template <typename State, typename Step>
auto step_with_cursors(State& state, std::span<char>& input, std::span<char>& output, Step step) {
  state.next_in = reinterpret_cast<decltype(state.next_in)>(input.data());
  state.avail_in = input.size();
  state.next_out = reinterpret_cast<decltype(state.next_out)>(output.data());
  state.avail_out = output.size();
  const auto status = step();
  // On corrupt data, ISA-L may count down past zero.
  input = input.last(std::min<size_t>(state.avail_in, input.size()));
  output = output.last(std::min<size_t>(state.avail_out, output.size()));
  return status;
}

class GzipCodec final : public Codec {
 public:
  bool decode(std::span<char>& input, std::span<char>& output) override {
    if (part_ == MemberPart::none) {
      isal_inflate_init(&state_);
      isal_gzip_header_init(&header_);
      part_ = MemberPart::header;
      opening_.clear();
    }
    const char* const start = input.data();
    const int status = step_with_cursors(state_, input, output, [&] { return step(); });
    if (status < 0) throw Failure("corrupt gzip data");
    opening_.append(start, std::min<size_t>(input.data() - start, opening_size - opening_.size()));
    if (state_.block_state == ISAL_BLOCK_FINISH) part_ = MemberPart::none;
    return part_ == MemberPart::none;
  }

  // BGZF is gzip in many small members, each marked "BC". An empty one closes it, so that a cut
  // between two can be told (SAM specification, section 4.1).
  void finish(std::span<char>& /*output*/) override {
    constexpr char has_extra_field = 4;
    const bool is_bgzf = opening_.size() == opening_size && (opening_[3] & has_extra_field) != 0 &&
                         opening_.ends_with(std::string_view("BC\2\0", 4));
    if (is_bgzf && state_.total_out > 0) {
      throw Failure("truncated BGZF data: it lacks the mark of its end");
    }
  }

 private:
  enum class MemberPart { none, header, body };
  static constexpr size_t opening_size = 16;

  // isal_inflate() would read the header too, but loses its place if that arrives in pieces.
  int step() {
    if (part_ == MemberPart::header) {
      const int status = isal_read_gzip_header(&state_, &header_);
      if (status != ISAL_DECOMP_OK) return status;
      state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
      part_ = MemberPart::body;
    }
    return isal_inflate(&state_);
  }

  MemberPart part_ = MemberPart::none;
  std::string opening_;  // Of the last member.
  isal_gzip_header header_{};
  inflate_state state_{};
};

// At a fault, zstd and lz4 do not say how much the call had decoded. So no call both yields one
// block and reads the header of the next.
class BlockCodec : public Codec {
 public:
  explicit BlockCodec(size_t block_header_size) : block_header_size_(block_header_size) {}

  bool decode(std::span<char>& input, std::span<char>& output) final {
    const size_t room = output.size();
    size_t wanted = step(input, 0, output);
    if (wanted == 0 || output.size() < room) return wanted == 0;
    if (wanted > block_header_size_) wanted -= block_header_size_;
    return step(input, std::min(wanted, input.size()), output) == 0;
  }

 private:
  // Uses up to `most` bytes. Returns how many reach to the end of the next block's header, or 0
  // at the end of a frame.
  virtual size_t step(std::span<char>& input, size_t most, std::span<char>& output) = 0;

  size_t block_header_size_;
};

class ZstdCodec final : public BlockCodec {
 public:
  ZstdCodec() : BlockCodec(3), context_(ZSTD_createDCtx()) {
    if (!context_) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax, widest_window_log);
  }
  ~ZstdCodec() override { ZSTD_freeDCtx(context_); }

 private:
  size_t step(std::span<char>& input, size_t most, std::span<char>& output) override {
    ZSTD_inBuffer from{input.data(), most, 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    const size_t status = ZSTD_decompressStream(context_, &to, &from);
    const ZSTD_ErrorCode error = ZSTD_getErrorCode(status);
    if (error == ZSTD_error_frameParameter_windowTooLarge) throw Failure(window_too_wide);
    if (error == ZSTD_error_memory_allocation) throw Failure(no_memory_for_window);
    if (ZSTD_isError(status)) {
      throw Failure(std::string("corrupt zstd data: ") + ZSTD_getErrorName(status));
    }
    input = input.subspan(from.pos);
    output = output.subspan(to.pos);
    return status;
  }

  ZSTD_DCtx* context_;
};

class Lz4Codec final : public BlockCodec {
 public:
  Lz4Codec() : BlockCodec(LZ4F_BLOCK_HEADER_SIZE) {
    if (LZ4F_createDecompressionContext(&context_, LZ4F_VERSION) != 0) throw std::bad_alloc();
  }
  ~Lz4Codec() override { LZ4F_freeDecompressionContext(context_); }

 private:
  size_t step(std::span<char>& input, size_t most, std::span<char>& output) override {
    size_t written = output.size();
    const size_t status =
        LZ4F_decompress(context_, output.data(), &written, input.data(), &most, nullptr);
    if (LZ4F_isError(status)) throw Failure("corrupt lz4 data");
    input = input.subspan(most);
    output = output.subspan(written);
    return status;
  }

  LZ4F_dctx* context_ = nullptr;
};

class XzCodec final : public Codec {
 public:
  // It also reads the older .lzma, which has no checksum.
  explicit XzCodec(bool is_lzma) : is_lzma_(is_lzma) {}
  ~XzCodec() override { lzma_end(&stream_); }

  bool decode(std::span<char>& input, std::span<char>& output) override {
    // The decoder's own state takes far less than the added megabyte.
    constexpr uint64_t most_memory = (uint64_t{1} << widest_window_log) + (1 << 20);
    if (!is_open_) {
      const lzma_ret opened = is_lzma_ ? lzma_alone_decoder(&stream_, most_memory)
                                       : lzma_stream_decoder(&stream_, most_memory, 0);
      if (opened != LZMA_OK) throw Failure(out_of_memory);
    }
    const lzma_ret status =
        step_with_cursors(stream_, input, output, [&] { return lzma_code(&stream_, LZMA_RUN); });
    if (status == LZMA_MEMLIMIT_ERROR) throw Failure(window_too_wide);
    if (status == LZMA_MEM_ERROR) throw Failure(no_memory_for_window);
    is_open_ = status != LZMA_STREAM_END;
    if (is_open_ && status != LZMA_OK && status != LZMA_BUF_ERROR) {
      throw Failure(is_lzma_ ? "corrupt lzma data" : "corrupt xz data");
    }
    return !is_open_;
  }

 private:
  bool is_lzma_;
  lzma_stream stream_{};
  bool is_open_ = false;
};

class Bzip2Codec final : public Codec {
 public:
  ~Bzip2Codec() override { BZ2_bzDecompressEnd(&stream_); }

  bool decode(std::span<char>& input, std::span<char>& output) override {
    if (!stream_.state && BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) {
      throw Failure(out_of_memory);
    }
    const int status =
        step_with_cursors(stream_, input, output, [&] { return BZ2_bzDecompress(&stream_); });
    if (status == BZ_MEM_ERROR) throw Failure(out_of_memory);
    if (status < 0) throw Failure("corrupt bzip2 data");
    if (status == BZ_STREAM_END) BZ2_bzDecompressEnd(&stream_);
    return status == BZ_STREAM_END;
  }

 private:
  bz_stream stream_{};
};

}  // namespace

std::unique_ptr<Codec> make_gzip_codec() { return std::make_unique<GzipCodec>(); }
std::unique_ptr<Codec> make_zstd_codec() { return std::make_unique<ZstdCodec>(); }
std::unique_ptr<Codec> make_xz_codec() { return std::make_unique<XzCodec>(false); }
std::unique_ptr<Codec> make_lzma_codec() { return std::make_unique<XzCodec>(true); }
std::unique_ptr<Codec> make_bzip2_codec() { return std::make_unique<Bzip2Codec>(); }
std::unique_ptr<Codec> make_lz4_codec() { return std::make_unique<Lz4Codec>(); }

}  // namespace manymatch::readers
