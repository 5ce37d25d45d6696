// What stands behind an hs_database_t: an Index, and how each of its patterns is reported.
#pragma once

#include <memory>
#include <vector>

#include "abi.hpp"
#include "manymatch/index.hpp"

namespace manymatch {
struct LiteralSet;
}

namespace manymatch::hs {

struct Report {
  uint32_t id;
  uint32_t flags;
};

struct PatternSet {
  PatternSet(Index compiled, std::vector<Report> given_reports);

  Index index;
  const LiteralSet* literals;   // Null if the index did not take the hint of short texts.
  std::vector<Report> reports;  // By pattern.
  // For each pattern, the first that has its id. Empty if no two share one.
  std::vector<uint32_t> first_with_id;
  size_t longest;
  bool is_all_single_match;
};

// Its address marks a live database of this process. One that was written to a file or to shared
// memory would point to tables that are not there.
inline constexpr char database_mark = 0;

struct Database {
  const char* mark = &database_mark;
  const PatternSet* set;
};

inline bool is_valid(const Database* database) {
  return database != nullptr && database->mark == &database_mark;
}

// hs_free_database() frees both.
Database* make_database(PatternSet set);

}  // namespace manymatch::hs
