// Prints one input's selected lines, with their context, up to the limit of -m.
#pragma once

#include <list>
#include <vector>

#include "output/line_format.hpp"
#include "output/output.hpp"

namespace manymatch::cli {

class LinePrinter {
 public:
  // `has_printed` is shared by all inputs: their groups of lines are separated too. With
  // `hides_nuls`, those at a line's ends are left out, and a line with others is a binary match.
  LinePrinter(const Settings& settings, const Palette& palette, LineFormat format,
              StandardOutput& output, bool& has_printed, bool hides_nuls)
      : settings_(settings),
        palette_(palette),
        format_(format),
        output_(output),
        has_printed_(has_printed),
        hides_nuls_(hides_nuls) {}

  // Whether the selected lines can be written without passing through here.
  bool is_plain() const { return format_.is_plain() && !settings_.has_context(); }
  bool owes_context() const { return context_owed_ > 0; }

  // Lines come in order. Those too far from any selected line to be context may be left out.
  void add_selected(const Line& line);
  void add_other(const Line& line);
  // It is reported once, however many there are.
  void report_binary_match();

 private:
  // A line that is printed only if a selected one soon follows.
  struct HeldLine {
    std::string text;
    uint64_t number;
    uint64_t offset;
    std::vector<Match> matches;
    LineMatches::Finder find_matches;
  };

  void print(const Line& line, LineRole role);
  void print_between_nuls(const Line& line, LineRole role);

  const Settings& settings_;
  const Palette& palette_;
  LineFormat format_;
  StandardOutput& output_;
  bool& has_printed_;
  bool hides_nuls_;
  bool has_binary_match_ = false;
  std::list<HeldLine> held_;  // Unlike a deque, it costs a small file nothing while it is empty.
  uint64_t context_owed_ = 0;
  uint64_t printed_end_ = unlimited;
};

}  // namespace manymatch::cli
