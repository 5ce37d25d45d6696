// The compiled patterns, as the user listed them: from lists and arguments, or from a saved index.
#pragma once

#include "lists/list_parser.hpp"
#include "manymatch/index.hpp"
#include "options/settings.hpp"

namespace manymatch::cli {

// A `pattern` here is the library's index of one, as found in a match.
class Patterns {
 public:
  static Patterns compile(const Settings& settings, Notices& notices);
  // Adds the options that were saved to the settings. Refuses an index that was not compiled as
  // they ask.
  static Patterns load(Settings& settings, Notices& notices);

  const Index& index() const { return index_; }
  const SavedOptions& traits() const { return traits_; }
  const Rules& rules() const { return rules_; }
  // Whether they stand for bytes, so that UTF-16 text is to be searched as it is.
  bool wants_raw_text() const { return traits_.hex || rules_.wide; }
  // Whether text() is bytes that the user knows in hex. Under the rule `hex`, it is digits already.
  bool is_shown_in_hex() const { return traits_.hex && !rules_.hex; }

  // As the user counts them.
  size_t size() const {
    return (index_.size() == 0 ? 0 : entry(index_.size() - 1) + 1) + traits_.empty_patterns.size();
  }
  // Whether it is the reverse complement of the pattern before it.
  bool is_reversed(uint32_t pattern) const { return traits_.both_strands && pattern % 2 != 0; }
  // The position in the user's list.
  uint64_t number(uint32_t pattern) const;
  // The library's number of the entry that it came from.
  size_t list_entry(uint32_t pattern) const { return index_.entry(forward(pattern)); }
  std::string_view text(uint32_t pattern) const { return index_.pattern(forward(pattern)); }
  std::string_view label(uint32_t pattern) const { return index_.label(forward(pattern)); }

  // Whether the entries are all ASCII, and so read the same in most encodings.
  bool is_ascii() const { return is_ascii_; }

  bool has_empty() const { return !traits_.empty_patterns.empty(); }
  bool can_span(char terminator) const { return terminator == '\n' ? holds_newline_ : holds_nul_; }

  uint64_t count_spanning(char terminator) const;
  // Under the rule `wide`, those with a character such as U+4E0A, half of which is a newline.
  uint64_t count_with_wide_newline() const;

 private:
  Patterns(Index index, SavedOptions traits);

  // Its place among the entries that are not empty.
  size_t entry(size_t pattern) const { return traits_.both_strands ? pattern / 2 : pattern; }
  bool holds_byte(uint32_t pattern, char byte) const;
  uint32_t forward(uint32_t pattern) const { return pattern - is_reversed(pattern); }

  Index index_;
  SavedOptions traits_;
  Rules rules_;
  bool holds_newline_;
  bool holds_nul_;
  bool is_ascii_;
};

}  // namespace manymatch::cli
