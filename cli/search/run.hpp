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
#include "pipeline/field_census.hpp"
#include "pipeline/scan_plan.hpp"

namespace manymatch::cli {

struct Run : ScanPlan {
  Run(const Settings& settings, const Patterns& patterns, Notices& notices, Summary& summary);

  bool has_quota() const { return max_per_pattern != no_limit; }
  Format format_of(Input& input) const {
    return detect_format(input, settings, info.rules, settings.paired);
  }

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
  const bool sees_lines;  // Whether the input is searched as lines, and not as bytes or records.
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
