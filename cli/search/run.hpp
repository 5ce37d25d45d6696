// What the searches of all inputs share: the patterns, the output, and the outcome so far.
#pragma once

#include <vector>

#include "failure.hpp"
#include "input/input.hpp"
#include "notices.hpp"
#include "output/output.hpp"
#include "output/record_file.hpp"
#include "output/rows.hpp"
#include "output/summary.hpp"
#include "search/field_census.hpp"

namespace manymatch::cli {

struct Run {
  Run(const Settings& settings, const Patterns& patterns, Notices& notices, Summary& summary);

  size_t chunk_size() const;
  // The most bytes from its start that a match depends on.
  size_t match_reach() const { return info.longest_match + info.context_bytes; }
  // The threads that take chunks, and those among which the library shares out one of this size.
  unsigned workers() const;
  unsigned threads_for(size_t bytes) const;
  bool has_quota() const { return settings.scan.max_per_pattern != no_limit; }

  // Throws Failure.
  std::unique_ptr<File> open_file(const Origin& origin);

  // To standard output, or to the file of --output that is for this mate.
  void print_units(size_t mate, std::string_view bytes);

  void report_failure(const Origin& origin, const Failure& failure);
  // A failure after which all that is intact has still been searched.
  void report_damage(const Origin& origin, const Failure& failure);
  // Prints what is reported for all inputs together, and returns the exit status.
  int finish();

  const Settings& settings;
  const Patterns& patterns;
  const IndexInfo info;
  const bool sees_lines;   // Whether the input is searched as lines, and not as bytes or records.
  const ScanOptions scan;  // The settings', as they apply to one chunk.
  const std::optional<Condition> condition;
  const Rows rows;
  Notices& notices;
  Progress progress;
  Summary& summary;

  // Only the thread whose turn it is to report may touch the rest.
  StandardOutput output;
  RecordFiles files;
  std::vector<uint64_t> tally;  // By the library's pattern; empty unless the report needs it.
  FieldCensus census;
  bool has_found = false;
  bool has_failed = false;
  bool keeps_files = true;
  bool has_printed_line = false;
  bool owes_line_end = false;  // To the last record that --replace has printed.

 private:
  void print_tally();
  void print_tally_by_name(TallyBy by);
};

}  // namespace manymatch::cli
