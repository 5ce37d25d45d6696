// Which of a text's matches a scan hands over.
#pragma once

#include <algorithm>
#include <span>
#include <tuple>

#include "manymatch/match.hpp"
#include "manymatch/options.hpp"

namespace manymatch {

enum class Yield {
  // The kinds. Under the leftmost two, a block gives the best match at each position, among which
  // a Stitcher then chooses.
  all,
  longest,
  first,
  // For calls that can work out the rest from fewer matches. Both overlap.
  each_key,     // As `all`, but of duplicate patterns a finder may give only the first.
  chain_heads,  // The longest at each position.
};

constexpr Yield yield_of(Kind kind) {
  return kind == Kind::all ? Yield::all : kind == Kind::longest ? Yield::longest : Yield::first;
}

constexpr bool is_leftmost(Yield yield) { return yield == Yield::longest || yield == Yield::first; }
constexpr bool is_one_to_a_position(Yield yield) {
  return yield != Yield::all && yield != Yield::each_key;
}

// Orders matches that share their start, and returns how many of them the yield keeps. A pattern
// with several spellings may have been found by each.
inline size_t settle_position(std::span<Match> matches, Yield yield) {
  if (!is_one_to_a_position(yield)) {
    std::ranges::sort(matches, {},
                      [](const Match& match) { return std::tuple(match.end, match.pattern); });
    return std::unique(matches.begin(), matches.end()) - matches.begin();
  }
  matches.front() = std::ranges::min(matches, {}, [yield](const Match& match) {
    return std::tuple(yield == Yield::first ? match.pattern : 0, ~match.end, match.pattern);
  });
  return 1;
}

}  // namespace manymatch
