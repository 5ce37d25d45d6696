// The compiled patterns, as the user listed them: from lists and arguments, or from a saved index.
#pragma once

#include "manymatch/index.hpp"
#include "options/settings.hpp"
#include "patterns/list_parser.hpp"

namespace manymatch::cli {

// A `pattern` here is the library's index of one, as found in a match.
class Patterns {
 public:
  static Patterns compile(const Settings& settings);
  // Refuses an index that was not compiled as the settings ask.
  static Patterns load(const Settings& settings);
  void save(const std::string& path) const;

  const Index& index() const { return index_; }
  const PatternTraits& traits() const { return traits_; }

  // As the user counts them.
  size_t size() const { return index_.size() / strands() + traits_.empty_patterns.size(); }
  // How many of the library's patterns stand for each of the user's.
  uint32_t strands() const { return traits_.both_strands ? 2 : 1; }
  bool is_reversed(uint32_t pattern) const { return pattern % strands() != 0; }
  // The position in the user's list.
  uint64_t number(uint32_t pattern) const;
  std::string_view text(uint32_t pattern) const { return index_.pattern(forward(pattern)); }
  std::string_view label(uint32_t pattern) const { return index_.label(forward(pattern)); }

  bool has_empty() const { return !traits_.empty_patterns.empty(); }
  bool can_span(char terminator) const {
    return terminator == '\n' ? traits_.holds_newline : traits_.holds_nul;
  }

 private:
  Patterns(Index index, PatternTraits traits)
      : index_(std::move(index)), traits_(std::move(traits)) {}

  uint32_t forward(uint32_t pattern) const { return pattern - pattern % strands(); }

  Index index_;
  PatternTraits traits_;
};

}  // namespace manymatch::cli
