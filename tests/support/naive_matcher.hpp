// The reference that every engine is compared with: it tries each start in turn, keeps the
// occurrences that pass the boundary test, and then lets the kind choose among them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "manymatch/index.hpp"
#include "support/naive_rules.hpp"

namespace manymatch::test {

using Patterns = std::vector<std::string>;

PatternList to_list(const Patterns& patterns, const std::vector<LetterCase>& cases = {},
                    const std::vector<Placement>& placements = {});

// The calls mirror Index's. Of the options, only those that define the result are read.
class NaiveMatcher {
 public:
  explicit NaiveMatcher(const Patterns& patterns, CaseFolding folding = CaseFolding::none,
                        const Rules& rules = {}, const std::vector<LetterCase>& cases = {},
                        std::vector<Placement> placements = {});

  // Null if the patterns are simply the entries.
  const NaiveRules* rules() const { return rules_.get(); }

  std::vector<Match> find_all(std::string_view text, const ScanOptions& options = {}) const;
  std::vector<RecordMatch> find_batch(const Records& records,
                                      const ScanOptions& options = {}) const;
  // The replacements must be ASCII if a match may be wide.
  std::string replace(std::string_view text, const Replacer& replacer,
                      const ScanOptions& options = {}) const;

 private:
  // A byte, or a character under Unicode folding, after folding.
  struct Symbol {
    int32_t value;
    size_t start;
    size_t end;
  };

  // A plain trie, only so that thousands of patterns can be tried at one start in little time.
  struct Node {
    std::map<int32_t, size_t> children;
    std::vector<uint32_t> patterns;
  };

  std::vector<Symbol> symbols(std::string_view bytes) const;
  std::vector<Match> occurrences(std::string_view text) const;

  CaseFolding folding_;
  std::vector<Placement> placements_;  // None, or one for each entry.
  std::vector<Node> nodes_;
  // What matches under ASCII folding also matches under Unicode's, even in parts of characters.
  std::shared_ptr<const NaiveMatcher> bytewise_;
  std::shared_ptr<const NaiveRules> rules_;  // It stands in for the trie.
};

}  // namespace manymatch::test
