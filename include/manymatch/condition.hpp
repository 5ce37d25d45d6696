// Chooses units, such as lines, records or pairs of reads, by more than "it has a match".
//
//   const Condition condition(index, {.min_matches = 2, .where = "error and not (test or debug)"});
//   std::vector<uint8_t> holds = condition.judge_batch(scanner, records);
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "manymatch/scanner.hpp"

namespace manymatch {

// Of an expression: its bytes, the places that name something, and its depth of `(` and `not`.
inline constexpr size_t max_condition_length = size_t{64} << 10;
inline constexpr size_t max_condition_terms = 1000;
inline constexpr size_t max_condition_nesting = 64;

// All three must hold, and each default always does. They see the matches of Kind::all.
struct ConditionOptions {
  // At least this many of the unit's positions start a match.
  uint64_t min_matches = 0;
  // Its matches cover at least this share of its bytes. An empty unit covers 0.
  double min_cover = 0;
  // Names, `N of NAME`, `not`, `and`, `or` and parentheses, from the tightest to the loosest. A
  // name holds if an entry of that name matches, and `N of` if N different entries do. A name may
  // stand in either kind of quotes, within which that quote is doubled.
  std::string where{};

  friend bool operator==(const ConditionOptions&, const ConditionOptions&) = default;
};

// The label of one of the list's entries, or the entry itself if it has none.
MANYMATCH_API std::string_view entry_name(const Index& index, size_t entry);

// It is immutable: any number of threads may use it at once, and copies share their tables.
class MANYMATCH_API Condition {
 public:
  // Throws Error if the expression is malformed, is past a limit, or has a name that no entry has.
  Condition(Index index, const ConditionOptions& options);

  // 1 for each unit that meets it, else 0. Unit i is the records [units[i], units[i + 1]), and
  // without `units` each record is one. The scanner must be of the same index; its kind is ignored.
  std::vector<uint8_t> judge_batch(Scanner& scanner, const Records& records,
                                   std::span<const int64_t> units = {}) const;

 private:
  friend class Judge;
  struct MANYMATCH_PRIVATE Compiled;

  std::shared_ptr<const Compiled> compiled_;
};

// Judges one unit at a time from its matches, which may come from a stream.
class MANYMATCH_API Judge {
 public:
  explicit Judge(Condition condition);

  // Forgets the last unit. The size of the next may be left to set_size().
  void start(uint64_t size = no_limit);
  void set_size(uint64_t size) { size_ = size; }
  // Takes the matches in the order of their starts. A unit of several texts has them end to end.
  void add(const Match& match);

  // Whether no further match can change holds(), so that the scan may stop.
  bool is_decided() const;
  // For a unit that has no more matches than those so far.
  bool holds() const;

 private:
  void add_entry(size_t entry);
  bool meets_thresholds() const;

  Condition condition_;
  uint64_t size_ = no_limit;
  uint64_t starts_ = 0;
  uint64_t last_start_ = no_limit;
  uint64_t covered_ = 0;
  uint64_t covered_to_ = 0;

  std::vector<uint64_t> entries_by_name_;  // How many different ones have matched.
  std::vector<uint16_t> names_seen_;
  std::unordered_set<size_t> entries_seen_;  // Only of the names that follow an `N of`.
  bool expression_holds_ = true;
  bool is_expression_decided_ = true;
};

}  // namespace manymatch
