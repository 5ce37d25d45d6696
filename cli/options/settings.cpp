#include "options/settings.hpp"

namespace manymatch::cli {

void Settings::settle_matching(const SavedOptions& saved) {
  if (!matching.kind) matching.kind = saved.kind;
  if (!matching.whole_word && !matching.whole_line) {
    matching.whole_word = saved.whole_word;
    matching.whole_line = saved.whole_line;
  }
  matching.ascii = matching.ascii || saved.ascii;
  matching.word_chars += saved.word_chars;
  matching.word_chars_left += saved.word_chars_left;
  matching.word_chars_right += saved.word_chars_right;

  const ScanOptions rules = matching.scan_options();
  scan.boundary = rules.boundary;
  scan.words = rules.words;
  const bool marks_text = selects() && (only_matching || color);
  scan.kind = matching.kind.value_or(marks_text ? Kind::longest : Kind::all);
  // An entry that occurs is not unmatched, even where a leftmost kind prefers another.
  if (report == Report::unmatched) scan.kind = Kind::all;
  if (whole_file) scan.kind = Kind::all;
  if (ignore_case.value_or(false))
    compile.case_folding = matching.ascii ? CaseFolding::ascii : CaseFolding::unicode;
}

}  // namespace manymatch::cli
