// Turns lists, as people save them, and -e arguments into patterns.
#pragma once

#include <string>
#include <vector>

#include "input/record_reader.hpp"
#include "lists/list_notices.hpp"
#include "lists/list_syntax.hpp"
#include "manymatch/error.hpp"
#include "manymatch/index.hpp"
#include "manymatch/pattern_list.hpp"
#include "manymatch/saved_options.hpp"

namespace manymatch::readers {

class ListParser {
 public:
  ListParser(const ListSyntax& syntax, SavedOptions matching, Notices& notices);

  // Names what the next entries come from, for locate().
  void open(const std::string& source) { sources_.push_back(source); }
  // These throw Failure, which names the line.
  void add_argument(std::string_view patterns);
  // `expected_size` is the list's size in bytes, or 0 if that is unknown.
  void add_list(ByteSource& source, uint64_t expected_size = 0);
  // Follows the last of them.
  void finish() const;

  const ListSyntax& syntax() const { return syntax_; }
  PatternList& patterns() { return patterns_; }
  // The library's complaint about one of those, as FILE:LINE: REASON.
  std::string locate(const EntryError& error) const;
  // Of the entries that the index, compiled from those, may not seek as a feed means them.
  void give_feed_notices(const Index& index) const;
  // The options that it was made with, and how the patterns were given.
  const SavedOptions& traits() const { return traits_; }

 private:
  // From this pattern until the next place, each is on the line after the last.
  struct Place {
    uint64_t pattern;
    uint64_t line;
    size_t source;
  };

  void reserve_like(std::string_view sample, uint64_t size);
  void add_plain_list(ByteSource& list);
  void add_table(ByteSource& list, std::string_view head);
  void add_sequences(RecordReader& list);
  void add_lines(std::string_view lines, char terminator, bool tidy);
  bool is_comment_line(std::string_view line) const;
  void add_line(std::string_view line, bool tidy);
  void add_entry(std::string_view pattern, std::string_view label, bool drop_if_blank);
  void add_blank(std::string_view label, bool drops);
  void note_place();
  std::string place_of(uint64_t pattern) const;  // FILE:LINE, or empty if it was not noted.

  ListSyntax syntax_;
  Notices& notices_;
  ListNotices doubts_;  // About the list that is being read.
  PatternList patterns_;
  SavedOptions traits_;
  std::vector<std::string> sources_;
  std::vector<Place> places_;  // Only if the library may refuse an entry.
  uint64_t line_number_ = 0;
  uint64_t entries_ = 0;  // That are not empty.
  uint64_t pattern_bytes_ = 0;
  uint64_t entries_before_list_ = 0;
  bool has_listed_lines_ = false;
  bool has_labels_ = false;
};

}  // namespace manymatch::readers
