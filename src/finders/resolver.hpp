// Turns ordered hits into matches. Each hit's chain is expanded only as far as the yield needs.
// Both functions append until `out` has `limit` or more, and return the hits that are left.
#pragma once

#include <span>

#include "checks/hit_checker.hpp"
#include "finders/match_buffer.hpp"
#include "finders/yield.hpp"

namespace manymatch {

// Where every hit is a match, at its own offset from `origin`.
std::span<const Hit> resolve_unchecked(std::span<const Hit> hits, const KeyTable& keys,
                                       uint64_t origin, Yield yield, size_t limit,
                                       MatchBuffer& out);

std::span<const Hit> resolve_checked(std::span<const Hit> hits, const KeyTable& keys,
                                     HitChecker& checker, Yield yield, size_t limit,
                                     MatchBuffer& out);

}  // namespace manymatch
