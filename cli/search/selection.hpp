// Finds a chunk's selected lines. The chunk is scanned whole, and a line is looked for only around
// a match, so text without matches is never split into lines.
#pragma once

#include <string>
#include <vector>

#include "input/chunk.hpp"
#include "search/run.hpp"

namespace manymatch::cli {

struct Selection {
  // Consecutive lines that are all selected or all not. One that has matches is a single line.
  struct Stretch {
    uint64_t offset;        // In the input.
    uint64_t lines_before;  // In the chunk.
    size_t size;
    size_t matches;
    bool is_selected;
  };

  // The selected lines and those that could be their context, or that of a neighbouring chunk's.
  // All three are empty if the report is only a count.
  std::vector<Stretch> stretches;
  std::string text;  // Every line has its terminator.
  std::vector<Match> matches;

  uint64_t selected_lines = 0;
  uint64_t all_lines = 0;  // Counted only if lines are numbered.

  size_t bytes() const {
    return text.size() + stretches.size() * sizeof(Stretch) + matches.size() * sizeof(Match);
  }
};

Selection select_lines(const Run& run, const Chunk& chunk);

}  // namespace manymatch::cli
