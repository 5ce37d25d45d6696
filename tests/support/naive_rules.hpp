// The matching rules in the plainest way: each entry's patterns are spelt out, and each is tried at
// each start.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "manymatch/match.hpp"
#include "manymatch/options.hpp"
#include "manymatch/pattern_list.hpp"

namespace manymatch::test {

struct Occurrence {
  Match match;
  bool is_wide = false;
  bool is_ngram = false;
  Normalization steps{};
  bool ends_with_stray_return = false;  // Its last byte is a CR, and a mismatch.
};

class NaiveRules {
 public:
  struct Pattern {
    std::string shown;
    size_t entry;
    CaseFolding folding;
    std::vector<std::string> spellings;  // In hex, under that rule.
    Normalization steps{};
  };

  // `cases` is empty, or has one for each entry. Indicators must be clean already.
  NaiveRules(const std::vector<std::string>& entries, CaseFolding folding, const Rules& rules,
             const std::vector<LetterCase>& cases);

  const std::vector<Pattern>& patterns() const { return patterns_; }
  // In no order, and perhaps more than once.
  std::vector<Occurrence> occurrences(std::string_view text) const;

 private:
  void add_text(const std::string& text, size_t entry, CaseFolding folding, Normalization steps);
  void add_ngrams(const std::string& entry_text, size_t entry, CaseFolding folding);
  void add_strands(const std::string& bases, size_t entry, CaseFolding folding);
  void add_kmers(const std::string& bases, size_t entry);

  Rules rules_;
  std::vector<Pattern> patterns_;
};

// A byte that is not valid UTF-8 is taken for Latin-1.
std::string to_utf16le(std::string_view utf8);

}  // namespace manymatch::test
