// A frame goes from the file to the dissector, and its payload on to a chunk: by way of the seam
// joiner, or of the reassembler.
#include "packets/capture.hpp"

#include <chrono>
#include <exception>
#include <optional>
#include <thread>
#include <utility>

#include "failure.hpp"
#include "packets/capture_file.hpp"
#include "packets/chunk_filler.hpp"
#include "packets/dissector.hpp"
#include "packets/http_head.hpp"
#include "packets/indicator_values.hpp"
#include "packets/omissions.hpp"
#include "packets/reassembler.hpp"
#include "packets/seam_joiner.hpp"

namespace manymatch::readers {
namespace {

size_t reach_of(const IndexInfo& index) { return index.longest_match + index.context_bytes; }

// Normalising lets a match be 64 KiB longer than its pattern, which is too much to search again for
// each packet. Accents and runs of spaces need far less.
size_t usual_reach_of(const IndexInfo& index) {
  if (index.has_placements) return 0;  // They count from a payload's start, which a seam precedes.
  const size_t reach = reach_of(index);
  if (!index.rules.normalize.any() || reach < max_normalized_excess) return reach;
  return 4 * (reach - max_normalized_excess) + 256;
}

class CaptureReader final : public RecordReader {
 public:
  CaptureReader(ByteSource& source, size_t chunk_size, const IndexInfo& index,
                CaptureOptions options)
      : file_(CaptureFile::open(source)),
        chunk_size_(chunk_size),
        notice_(std::move(options.notice)),
        gives_values_(index.rules.indicators),
        joiner_(options.memory_limit / 2, usual_reach_of(index), omissions_) {
    if (options.reassemble)
      reassembler_.emplace(options.memory_limit, reach_of(index), gives_values_, omissions_);
  }

  void next(Chunk& chunk) override {
    ChunkFiller filler(chunk);
    bool is_drained = false;
    while (!is_drained && filler.size() < chunk_size_) {
      if (const auto assembly = reassembler_ ? reassembler_->take() : std::nullopt) {
        filler.add(*assembly);
      } else if (joiner_.has_waiting() && (joiner_.is_first_due() || !file_)) {
        joiner_.release_first(filler);
      } else if (!file_) {
        is_drained = true;
      } else if (filler.size() > 0 && !file_->is_ready()) {
        break;
      } else if (!joiner_.has_waiting() || wait_for_frame()) {
        read_frame(filler);
      } else {
        while (joiner_.has_waiting()) joiner_.release_first(filler);
      }
      if (!joiner_.has_waiting()) waited_ = {};
    }
    if (damage_ && filler.size() == 0) std::rethrow_exception(damage_);
    filler.finish();
    chunk.is_last = is_drained && !damage_;
  }

 private:
  // A pipe may be live, and so slow that the packets which wait for late ones must go on without.
  bool wait_for_frame() {
    constexpr std::chrono::microseconds step{100};
    constexpr std::chrono::milliseconds patience{250};
    for (; !file_->is_ready(); waited_ += step) {
      if (waited_ >= patience) return false;
      std::this_thread::sleep_for(step);
    }
    return true;
  }

  void read_frame(ChunkFiller& filler) {
    std::optional<Frame> frame;
    try {
      frame = file_->next();
    } catch (const Failure&) {
      damage_ = std::current_exception();
    }
    if (!frame) return end_capture();
    const Payload payload = dissect_frame(*frame, reassembler_.has_value());
    if (frame->is_cut && payload.route.lacks_bytes) ++omissions_[omission::cut_short];
    if (payload.type == Payload::Type::tcp_segment &&
        opens_compressed_http_message(payload.bytes)) {
      ++omissions_[omission::compressed_body];
    }
    if (reassembler_) return reassembler_->add(frame->number, payload);
    if (!payload.is_readable()) ++omissions_[payload.cause];
    joiner_.add({frame->number, payload.searched(), gives_values_ ? indicator_values(payload) : ""},
                payload, filler);
  }

  void end_capture() {
    file_.reset();
    if (reassembler_) reassembler_->end_all();
    if (!notice_) return;
    for (const auto& [cause, count] : omissions_) notice_(cause, count);
  }

  std::unique_ptr<CaptureFile> file_;  // Null once it has ended.
  size_t chunk_size_;
  decltype(CaptureOptions::notice) notice_;
  bool gives_values_;
  Omissions omissions_;
  SeamJoiner joiner_;
  std::chrono::microseconds waited_{};  // Since no packet was last held back.
  std::optional<Reassembler> reassembler_;
  std::exception_ptr damage_;
};

}  // namespace

std::unique_ptr<RecordReader> make_capture_reader(ByteSource& source, size_t chunk_size,
                                                  const IndexInfo& index, CaptureOptions options) {
  return std::make_unique<CaptureReader>(source, chunk_size, index, std::move(options));
}

}  // namespace manymatch::readers
