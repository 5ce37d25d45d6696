// A stream is a scattered text of two buffers: the carry, which is the end of what came before,
// and the new piece, which is scanned in place.
#include "manymatch/stream.hpp"

#include <array>

#include "scan/scan.hpp"

namespace manymatch {

class Stream::State {
 public:
  State(Index index, ScanOptions options)
      : index_(std::move(index)), options_(std::move(options)) {}

  bool feed(std::string_view piece, const MatchSink& sink) {
    if (is_stopped_) return false;
    const uint64_t reach = reach_of(index_.compiled());
    const uint64_t received = carry_origin_ + carry_.size() + piece.size();
    // Every scan reads the reach again, so tiny pieces for long patterns are gathered first.
    if (received <= settled_ + reach + reach / 64) {
      carry_ += piece;
      return true;
    }
    scan_to(received - reach, piece, sink);
    keep_carry(piece);
    return !is_stopped_;
  }

  bool finish(const MatchSink& sink) {
    if (!is_stopped_) scan_to(carry_origin_ + carry_.size(), {}, sink);
    return !is_stopped_;
  }

  void restart() { *this = State(std::move(index_), std::move(options_)); }

  uint64_t settled() const { return settled_; }

 private:
  void scan_to(uint64_t end, std::string_view piece, const MatchSink& sink) {
    const std::array<std::string_view, 2> buffers{carry_, piece};
    const Source source(buffers, carry_origin_);
    const Scan scan(index_.compiled(), source, {settled_, end}, options_.kind, options_);
    is_stopped_ = true;  // It stays so if the sink throws: some of the piece has been reported.
    is_stopped_ = !scan.find(sink, leftmost_);
    if (!is_stopped_) settled_ = end;
  }

  void keep_carry(std::string_view piece) {
    if (is_stopped_) return;
    const uint64_t origin = settled_ - std::min<uint64_t>(settled_, BoundaryRule::context_bytes);
    const uint64_t dropped = origin - carry_origin_;
    piece.remove_prefix(dropped - std::min<uint64_t>(dropped, carry_.size()));
    carry_.erase(0, dropped);
    carry_ += piece;
    carry_origin_ = origin;
  }

  Index index_;
  ScanOptions options_;
  std::string carry_;
  uint64_t carry_origin_ = 0;
  uint64_t settled_ = 0;
  LeftmostFilter leftmost_;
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
