// The layout of every report but the selected lines: tab-separated, as grep has it, or JSON.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "input/walker.hpp"
#include "output/json.hpp"
#include "output/named_counts.hpp"
#include "output/palette.hpp"
#include "patterns/patterns.hpp"
#include "pipeline/record_batch.hpp"

namespace manymatch::cli {

// Each call appends to `out`. Any number of threads may make them at once.
class Rows {
 public:
  Rows(const Settings& settings, const Patterns& patterns);

  const Palette& palette() const { return palette_; }

  // What opens a line of grep's output: the file's name, if that is shown, and a separator.
  void name_prefix(std::string& out, const Origin& file, char separator) const;

  void file_name(std::string& out, const Origin& file) const;
  void count(std::string& out, const Origin& file, uint64_t count) const;
  void match(std::string& out, const Origin& file, const MatchPlace& place,
             const Match& match) const;
  // A row of --tally or, without a count, of --unmatched.
  void pattern(std::string& out, uint32_t pattern, std::optional<uint64_t> count) const;
  void named_count(std::string& out, const NamedCount& counted) const;

  void describe_match(JsonObject& object, const Match& match, unsigned distance) const;

  bool has_distances() const { return patterns_.rules().mismatches > 0; }
  // `text` holds the match, and starts at `offset`.
  unsigned distance(const Match& match, std::string_view text, uint64_t offset = 0) const {
    if (!has_distances()) return 0;
    return patterns_.index().distance(match.pattern,
                                      text.substr(match.start - offset, match.end - match.start));
  }

 private:
  void append_name(std::string& out, const Origin& file) const;
  void append_pattern(std::string& out, uint32_t pattern) const;
  void describe_pattern(JsonObject& object, uint32_t pattern) const;
  std::string_view strand(uint32_t pattern) const {
    return patterns_.is_reversed(pattern) ? "-" : "+";
  }

  const Settings& settings_;
  const Patterns& patterns_;
  Palette palette_;
};

}  // namespace manymatch::cli
