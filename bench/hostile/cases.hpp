// Sets and texts built to flood a filter, or to make a matcher rescan.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "support/workload.hpp"

namespace manymatch::bench {

struct HostileCase {
  std::string_view name;
  // The set grows with `scale` as well as the text. Otherwise a time of text x patterns would
  // look linear.
  std::function<Workload(size_t scale, size_t text_bytes)> make;
  Kind kind = Kind::all;
  Boundary boundary = Boundary::none;
};

std::vector<HostileCase> hostile_cases();

}  // namespace manymatch::bench
