// Matches in files, as the columns of a table.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "pipeline/record_batch.hpp"
#include "pipeline/scan_plan.hpp"

namespace manymatch::readers {

// Each column has an item for each match. What a format lacks is empty, or 0.
struct MatchColumns {
  StringBatch files, record_names, fields, patterns, labels, strands;
  std::vector<int64_t> record_numbers, starts, ends;
  std::vector<int64_t> indexes;  // Both strands of a pattern have one.

  size_t size() const { return starts.size(); }
  size_t bytes() const;

  void add(const ScanPlan& plan, std::string_view file, const MatchPlace& place,
           const Match& match);
  void append(const MatchColumns& more);
};

}  // namespace manymatch::readers
