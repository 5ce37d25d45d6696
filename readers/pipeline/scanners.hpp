// One worker's scanners. A chunk's size, place and use decide some options, so there may be
// several.
#pragma once

#include <array>
#include <optional>

#include "manymatch/scanner.hpp"
#include "pipeline/scan_plan.hpp"
#include "pipeline/text_scanner.hpp"

namespace manymatch::readers {

// Which matches a scanner finds: those that the report needs, or all, as a condition does.
enum class Finds { for_report, all };

class Scanners {
 public:
  explicit Scanners(const ScanPlan& plan) : plan_(plan) {}

  // For a text of this many bytes, which may open its input.
  TextScanner for_text(size_t bytes, bool opens_input, Finds finds = Finds::for_report) {
    const bool goes_by_line = plan_.info.has_placements;
    const bool skips_mark = opens_input && plan_.scan.boundary == Boundary::line && !goes_by_line;
    return {made(skips_mark ? first_chunk : later_chunk, plan_.scan, bytes, finds), goes_by_line,
            opens_input && plan_.scan.lines.ignore_byte_order_mark};
  }

  Scanner& for_records(size_t bytes, Finds finds = Finds::for_report) {
    return made(records, plan_.record_scan, bytes, finds);
  }

 private:
  enum Use { first_chunk, later_chunk, records, uses };

  Scanner& made(Use use, const ScanOptions& base, size_t bytes, Finds finds) {
    const unsigned threads = plan_.threads_for(bytes);
    std::optional<Scanner>& scanner = made_[use][threads > 1][finds == Finds::all];
    if (scanner) return *scanner;
    ScanOptions options = base;
    options.threads = threads;
    options.lines.ignore_byte_order_mark &= use == first_chunk;
    if (finds == Finds::all) {
      options.kind = Kind::all;
      options.first_in_line_suffices = false;
    }
    return scanner.emplace(plan_.index, std::move(options));
  }

  const ScanPlan& plan_;
  std::array<std::array<std::array<std::optional<Scanner>, 2>, 2>, uses> made_;
};

}  // namespace manymatch::readers
