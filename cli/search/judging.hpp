// Applies the run's condition to a chunk's lines or records.
#pragma once

#include <vector>

#include "pipeline/record_batch.hpp"
#include "search/selection.hpp"

namespace manymatch::cli {

// Both take a scanner that finds all matches.
JudgedLines judge_lines(const Run& run, const SurroundedLines& lines, TextScanner scanner);
// For each record, whether its unit meets the condition.
std::vector<uint8_t> judge_records(const Run& run, const RecordBatch& batch, Scanner& scanner);

}  // namespace manymatch::cli
