#include "manymatch/stitcher.hpp"

#include <algorithm>

namespace manymatch {

std::span<Match> Stitcher::keep_disjoint(std::span<Match> matches) {
  uint64_t free_from = free_from_;
  size_t kept = 0;
  // In most texts few matches overlap, and then none needs moving.
  for (; kept < matches.size() && matches[kept].start >= free_from; ++kept) {
    free_from = matches[kept].end;
  }
  for (const Match match : matches.subspan(kept)) {
    const bool is_free = match.start >= free_from;
    matches[kept] = match;
    kept += is_free;
    free_from = std::max(free_from, match.end * is_free);
  }
  free_from_ = free_from;
  return matches.first(kept);
}

std::span<Match> Stitcher::keep_within_quota(std::span<Match> matches) {
  size_t kept = 0;
  for (const Match match : matches) {
    Use& use = uses_[match.pattern];
    if (use.text != text_) use = {text_, 0};
    if (use.matches++ < max_per_pattern_) matches[kept++] = match;
  }
  return matches.first(kept);
}

}  // namespace manymatch
