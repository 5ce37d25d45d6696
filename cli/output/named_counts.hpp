// Counts of matches under the names that a person knows, for --tally-by and --summary.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "patterns/patterns.hpp"

namespace manymatch::cli {

struct NamedCount {
  std::string name;
  uint64_t count;
};

// In the list's order, with zeros. An entry that has no label goes by its own text. One that is cut
// into k-mers or n-grams is too long to show, and always goes by its label if it has one.
std::vector<NamedCount> count_by_name(const Patterns& patterns, std::span<const uint64_t> by_entry,
                                      TallyBy by);

}  // namespace manymatch::cli
