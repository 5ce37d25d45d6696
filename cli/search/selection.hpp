// Finds a chunk's selected lines. A line is looked for only around a match, so text without matches
// is never split into lines.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "pipeline/text_scanner.hpp"
#include "search/run.hpp"

namespace manymatch::cli {

// Whole lines of an input, each with its terminator.
struct Lines {
  std::string_view text;
  uint64_t offset;
};

// Lines, and the bytes around them that their matches depend on.
struct SurroundedLines : Lines {
  std::string_view surroundings;  // It lacks a last terminator that the input lacks.

  size_t lead() const { return text.data() - surroundings.data(); }
  Text to_search() const {
    return Text(surroundings).within(lead(), std::min(lead() + text.size(), surroundings.size()));
  }
};

struct Selection {
  // Consecutive lines that are all selected or all not. One that has matches is a single line.
  struct Stretch {
    Lines lines;
    uint64_t lines_before;  // In the chunk.
    size_t matches;
    bool is_selected;
    bool is_crowded = false;  // It has matches that were not kept, since the chunk has too many.
  };

  // The selected lines and those that could be their context, or that of a neighbouring chunk's.
  // Both are empty if the report is only a count.
  std::vector<Stretch> stretches;
  std::vector<Match> matches;
  size_t text_bytes = 0;  // Of all the stretches.

  bool is_crowded = false;
  uint64_t selected_lines = 0;
  uint64_t all_lines = 0;  // Counted only if lines are numbered.

  size_t bytes() const {
    return copy_.size() + stretches.size() * sizeof(Stretch) + matches.size() * sizeof(Match);
  }
  // Makes the stretches view a copy instead of the chunk. The selection may then only be moved.
  void copy_text();

 private:
  std::vector<char> copy_;
};

// What a condition makes of a chunk's lines.
struct JudgedLines {
  bool holds_without_match;
  // For each line that has a match.
  std::vector<Match> first_matches{};
  std::vector<bool> holds{};
};

// It may stop once it has as many lines as the report can want of the whole input. `judged` is null
// unless there is a condition.
Selection select_lines(const Run& run, const SurroundedLines& lines, TextScanner scanner,
                       const JudgedLines* judged);
// By matches that have been found already in `lines.to_search()`.
Selection select_lines(const Run& run, const SurroundedLines& lines,
                       std::span<const Match> matches);

}  // namespace manymatch::cli
