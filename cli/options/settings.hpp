// What the command line asks for.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "input/input_options.hpp"
#include "lists/list_syntax.hpp"
#include "manymatch/condition.hpp"
#include "manymatch/options.hpp"
#include "manymatch/saved_options.hpp"
#include "options/usage_error.hpp"
#include "records/format_options.hpp"
#include "using_readers.hpp"

namespace manymatch::cli {

enum class Report {
  // These select lines, or records.
  lines,
  count,
  files_with_matches,
  files_without_match,
  status_only,
  // These see matches.
  matches,
  count_matches,
  tally,
  unmatched,
  replace,
};

enum class Action { search, help, version };
enum class TallyBy { label, entry };
enum class BinaryFiles { binary, text, without_match };

inline constexpr uint64_t unlimited = std::numeric_limits<uint64_t>::max();

struct PatternSource {
  std::string text;  // The patterns themselves, or a list's path.
  bool is_list;
};

struct Settings : InputOptions, FormatOptions {
  Action action = Action::search;

  std::vector<PatternSource> pattern_sources;
  ListSyntax syntax;
  std::optional<std::string> save_path;
  std::optional<std::string> load_path;
  bool rebuild = false;
  bool maps_index = false;
  std::optional<bool> ignore_case;
  SavedOptions matching;  // Only those that say what a match is.
  CompileOptions compile;
  ScanOptions scan;  // `threads` is never 0.
  // The options that say how to share out a text are the library's, so it gets large pieces.
  bool library_threads = false;
  std::optional<size_t> chunk_size;

  BinaryFiles binary_files = BinaryFiles::binary;

  Report report = Report::lines;
  std::optional<TallyBy> tally_by;  // Without it, Report::tally goes by pattern.
  bool invert = false;
  bool best = false;  // Reports keep only each record's matches of least distance.
  std::optional<ConditionOptions> condition;  // Without it, any match selects.
  bool whole_file = false;                    // It has a condition, whose unit is the input.
  uint64_t max_count = unlimited;
  std::optional<std::string> replacement;  // Without it, Report::replace uses labels.

  // Each is empty, or has one path, or one for each mate.
  std::vector<std::string> output_paths;
  std::vector<std::string> rejected_paths;
  bool quiet = false;
  bool json = false;
  bool color = false;
  bool only_matching = false;
  bool line_number = false;
  bool byte_offset = false;
  bool initial_tab = false;
  bool null_after_name = false;
  uint64_t before_context = 0;
  uint64_t after_context = 0;
  std::optional<std::string> group_separator;  // Set only if one is to be printed.
  bool line_buffered = false;
  bool no_messages = false;
  bool progress = true;
  bool stats = false;
  bool summary = false;

  // Sets `compile` and `scan` from `matching`, which adds to or overrides what an index has saved.
  void settle_matching(const SavedOptions& saved = {});

  bool gives_notices() const { return !no_messages && !syntax.verbatim; }
  char terminator() const { return scan.lines.terminator; }
  bool selects() const { return report <= Report::status_only; }
  bool judges_units() const { return condition && !whole_file; }
  bool lists_files() const {
    return report == Report::files_with_matches || report == Report::files_without_match;
  }
  bool writes_files() const { return !output_paths.empty() || !rejected_paths.empty(); }
  bool shows_matches() const { return only_matching || color || json; }
  bool has_context() const { return before_context > 0 || after_context > 0 || group_separator; }
  // Whether it has an option that only lines can follow.
  bool has_line_layout() const {
    return has_context() || line_number || byte_offset || terminator() == '\0';
  }
  // After this many selected lines, the rest of an input changes nothing.
  uint64_t most_selected() const {
    const bool one_is_enough = selects() && report >= Report::files_with_matches;
    return one_is_enough ? std::min<uint64_t>(max_count, 1) : max_count;
  }
};

// Throws UsageError.
Settings parse_command_line(int argc, char** argv);

}  // namespace manymatch::cli
