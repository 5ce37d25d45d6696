// What the command line asks for.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "manymatch/options.hpp"
#include "manymatch/saved_options.hpp"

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
enum class Format { text, fasta, fastq, pcap, jsonl, csv, tsv };
enum class BinaryFiles { binary, text, without_match };
enum class Directories { read, recurse, skip };
enum class Devices { read, skip };

inline constexpr uint64_t unlimited = std::numeric_limits<uint64_t>::max();

struct PatternSource {
  std::string text;  // The patterns themselves, or a list's path.
  bool is_list;
};

struct ListSyntax {
  bool labels = false;
  bool needs_labels = false;  // Every entry must have one.
  bool verbatim = false;
  bool trim = false;
  bool may_be_sequences = false;  // FASTA or FASTQ.
  bool names_reads = false;       // An entry may be a read's whole header line.
  std::optional<std::string> list_column{};
  std::optional<std::string> label_column{};
  std::optional<char> separator{};
  // The inputs are tables too, so the separator may be meant for them alone.
  bool shares_separator = false;
  bool has_header = true;
  // What the library is to make of the entries.
  Rules rules{};

  bool trims_entries() const { return !verbatim && (trim || labels || list_column); }
};

struct NameRule {
  std::string glob;
  bool includes;
};

struct Settings {
  Action action = Action::search;

  std::vector<PatternSource> pattern_sources;
  ListSyntax syntax;
  std::optional<std::string> encoding;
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

  std::vector<std::string> files;
  std::optional<std::string> input_encoding;
  Format format = Format::text;
  bool is_format_named = false;
  std::vector<std::string> fields;
  std::optional<char> cell_separator;
  bool has_header = true;
  bool paired = false;
  bool reassemble = false;
  bool decompress = true;
  bool archives = false;
  BinaryFiles binary_files = BinaryFiles::binary;
  Directories directories = Directories::read;
  std::optional<Devices> devices;
  bool follow_links = false;
  std::vector<NameRule> file_rules;
  std::vector<NameRule> directory_rules;

  Report report = Report::lines;
  bool invert = false;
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
  std::optional<bool> with_filename;
  std::string input_label = "(standard input)";
  uint64_t before_context = 0;
  uint64_t after_context = 0;
  std::optional<std::string> group_separator;  // Set only if one is to be printed.
  bool line_buffered = false;
  bool no_messages = false;
  bool progress = true;
  bool stats = false;

  // Sets `compile` and `scan` from `matching`, which adds to or overrides what an index has saved.
  void settle_matching(const SavedOptions& saved = {});

  bool gives_notices() const { return !no_messages && !syntax.verbatim; }
  char terminator() const { return scan.lines.terminator; }
  bool selects() const { return report <= Report::status_only; }
  bool lists_files() const {
    return report == Report::files_with_matches || report == Report::files_without_match;
  }
  bool holds_sequences() const { return format == Format::fasta || format == Format::fastq; }
  bool holds_tables() const { return format == Format::csv || format == Format::tsv; }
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
