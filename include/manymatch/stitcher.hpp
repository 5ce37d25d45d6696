// Joins the shards of a text that were searched apart, on any threads or machines. The leftmost
// kinds and max_per_pattern make a match depend on earlier ones, and all that is decided here:
//
//   scanner.find_shard(Text(text).within(begin, end), collect);  // For each shard, in any order.
//   Stitcher stitcher(options.kind, options.max_per_pattern);
//   for (std::vector<Match>& shard : shards) use(stitcher.stitch(shard));
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

#include "manymatch/export.h"
#include "manymatch/match.hpp"
#include "manymatch/options.hpp"

namespace manymatch {

class MANYMATCH_API Stitcher {
 public:
  explicit Stitcher(Kind kind, uint64_t max_per_pattern = no_limit)
      : is_leftmost_(kind != Kind::all), max_per_pattern_(max_per_pattern) {}

  // Takes the text's next matches. It moves those that find() would give to the front, and returns
  // them.
  std::span<Match> stitch(std::span<Match> matches) {
    if (is_leftmost_) matches = keep_disjoint(matches);
    return max_per_pattern_ == no_limit ? matches : keep_within_quota(matches);
  }

  // Starts another text or record.
  void restart() noexcept {
    free_from_ = 0;
    ++text_;
  }

  // The same under other options. It keeps its memory.
  void restart(Kind kind, uint64_t max_per_pattern) noexcept {
    is_leftmost_ = kind != Kind::all;
    max_per_pattern_ = max_per_pattern;
    restart();
  }

  // Under a leftmost kind, where the last match ended. None that starts before it will be kept.
  uint64_t free_from() const noexcept { return free_from_; }

 private:
  struct Use {
    uint64_t text = 0;
    uint64_t matches = 0;
  };

  std::span<Match> keep_disjoint(std::span<Match> matches);
  std::span<Match> keep_within_quota(std::span<Match> matches);

  bool is_leftmost_;
  uint64_t max_per_pattern_;
  uint64_t free_from_ = 0;
  uint64_t text_ = 0;
  // Only for the patterns that match, since a short text should not pay for a large set.
  std::unordered_map<uint32_t, Use> uses_;
};

}  // namespace manymatch
