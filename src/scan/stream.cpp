// A stream is a scattered text of two buffers: the carry, which is the end of what came before,
// and the new piece, which is scanned in place.
#include "manymatch/stream.hpp"

#include <array>
#include <utility>

#include "scan/scan.hpp"

namespace manymatch {

class Stream::State {
 public:
  State(Index index, ScanOptions options)
      : index_(std::move(index)), options_(std::move(options)) {}

  bool feed(std::string_view piece, const MatchSink& sink) {
    if (is_stopped_) return false;
    const uint64_t reach = setup_.reach;
    const uint64_t received = carry_origin_ + carry_.size() + piece.size();
    // Every scan reads the reach again, so tiny pieces for long patterns are gathered first.
    if (received <= settled_ + reach + reach / 64) {
      carry_ += piece;
      return true;
    }
    is_stopped_ =
        true;  // It stays so if anything throws: some of the piece may have been reported.
    if (!scan_to(received - reach, piece, sink)) return false;
    keep_carry(piece);
    is_stopped_ = false;
    return true;
  }

  bool finish(const MatchSink& sink) {
    return !std::exchange(is_stopped_, true) && scan_to(carry_origin_ + carry_.size(), {}, sink);
  }

  void restart() {
    carry_.clear();
    carry_origin_ = settled_ = 0;
    stitcher_.restart();
    is_stopped_ = false;
  }

  uint64_t settled() const { return settled_; }

 private:
  bool scan_to(uint64_t end, std::string_view piece, const MatchSink& sink) {
    const std::array<std::string_view, 2> buffers{carry_, piece};
    // A program may keep many thousands of streams open, so none holds on to a workspace.
    const WorkspaceLease workspace = setup_.set.lease_workspace();
    const Source source(buffers, workspace->buffer_ends, carry_origin_);
    Scan scan(setup_, *workspace, source, {settled_, end}, yield_of(options_.kind));
    if (!scan.find(sink, stitcher_)) return false;
    settled_ = end;
    return true;
  }

  void keep_carry(std::string_view piece) {
    const uint64_t origin = settled_ - std::min<uint64_t>(settled_, setup_.set.context_bytes());
    const uint64_t dropped = origin - carry_origin_;
    piece.remove_prefix(dropped - std::min<uint64_t>(dropped, carry_.size()));
    carry_.erase(0, dropped);
    carry_ += piece;
    carry_origin_ = origin;
  }

  Index index_;
  ScanOptions options_;
  ScanSetup setup_{index_.compiled(), options_};
  std::string carry_;
  uint64_t carry_origin_ = 0;
  uint64_t settled_ = 0;
  Stitcher stitcher_{options_.kind, options_.max_per_pattern};
  bool is_stopped_ = false;
};

Stream::Stream(Index index, ScanOptions options)
    : state_(std::make_unique<State>(std::move(index), std::move(options))) {}
Stream::Stream(Stream&&) noexcept = default;
Stream& Stream::operator=(Stream&&) noexcept = default;
Stream::~Stream() = default;

bool Stream::feed(std::string_view piece, const MatchSink& sink) {
  return state_->feed(piece, sink);
}

bool Stream::finish(const MatchSink& sink) {
  const bool completed = state_->finish(sink);
  state_->restart();
  return completed;
}

uint64_t Stream::settled() const noexcept { return state_->settled(); }

}  // namespace manymatch
