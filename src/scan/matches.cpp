// Lazy iteration. A leftmost search that starts afresh at the end of a match goes on as it would
// have, so an offset is nearly all that has to be kept between stretches.
#include <algorithm>

#include "scan/scanner_state.hpp"

namespace manymatch {
namespace {

// Stretches double from this size, so a reader who stops early has paid at most double.
constexpr uint64_t first_stretch = 4096;
// A stretch is cut short at this many matches. The rest of that block is then searched again,
// which costs little beside them.
constexpr size_t most_held_matches = 64 << 10;

}  // namespace

Matches::Matches(Scanner& scanner, Text text)
    : scanner_(&scanner),
      text_(text),
      position_(text.starts_from()),
      end_(0),
      stretch_(first_stretch),
      quota_(Kind::all, scanner.options().max_per_pattern) {
  for (const std::string_view buffer : text.buffers()) end_ += buffer.size();
  end_ = std::min(end_, text.starts_before());
}

bool Matches::refill() {
  batch_.clear();
  next_ = 0;
  // A batch never parts the matches of one position.
  const auto hold = [&](std::span<const Match> matches) {
    batch_.insert(batch_.end(), matches.begin(), matches.end());
    return batch_.size() < most_held_matches;
  };
  while (batch_.empty() && position_ < end_) {
    uint64_t reached = position_ + std::min(stretch_, end_ - position_);
    bool is_whole = false;
    try {
      Scanner::State& state = scanner_->state();
      Stitcher disjoint(scanner_->options().kind);
      is_whole = state.with_scan(text_.within(position_, reached), state.kind(),
                                 [&](Scan& scan) { return scan.find(hold, disjoint); });
    } catch (...) {
      batch_.clear();  // The next try finds them again.
      throw;
    }
    if (is_whole) {
      stretch_ *= 2;
    } else {
      reached = batch_.size() < most_held_matches ? end_ : batch_.back().start + 1;
    }
    const bool is_leftmost = scanner_->options().kind != Kind::all && !batch_.empty();
    position_ = is_leftmost ? std::max(reached, batch_.back().end) : reached;
    batch_.resize(quota_.stitch(batch_).size());
  }
  return !batch_.empty();
}

std::span<const Match> Matches::next_batch() {
  has_next();
  const size_t first = next_;
  next_ = batch_.size();
  return std::span(batch_).subspan(first);
}

}  // namespace manymatch
