// One worker's scanners. A chunk's size, place and use decide some options, so there may be
// several.
#pragma once

#include <array>
#include <optional>

#include "manymatch/scanner.hpp"
#include "search/run.hpp"

namespace manymatch::cli {

// Which matches a scanner finds: those that the report needs, or all, as a condition does.
enum class Finds { for_report, all };

class Scanners {
 public:
  explicit Scanners(const Run& run) : run_(run) {}

  // For a text of this many bytes, which may open its input.
  Scanner& for_text(size_t bytes, bool opens_input, Finds finds = Finds::for_report) {
    const bool skips_mark = opens_input && run_.scan.boundary == Boundary::line;
    return made(skips_mark ? first_chunk : later_chunk, run_.scan, bytes, finds);
  }

  // For a batch of records. The run's own options may be meant for lines.
  Scanner& for_records(size_t bytes, Finds finds = Finds::for_report) {
    const bool has_format = run_.settings.format != Format::text;
    return made(records, has_format ? run_.scan : run_.settings.scan, bytes, finds);
  }

 private:
  enum Use { first_chunk, later_chunk, records, uses };

  Scanner& made(Use use, const ScanOptions& base, size_t bytes, Finds finds) {
    const unsigned threads = run_.threads_for(bytes);
    std::optional<Scanner>& scanner = made_[use][threads > 1][finds == Finds::all];
    if (scanner) return *scanner;
    ScanOptions options = base;
    options.threads = threads;
    options.lines.ignore_byte_order_mark &= use == first_chunk;
    if (finds == Finds::all) {
      options.kind = Kind::all;
      options.first_in_line_suffices = false;
    }
    return scanner.emplace(run_.patterns.index(), std::move(options));
  }

  const Run& run_;
  std::array<std::array<std::array<std::optional<Scanner>, 2>, 2>, uses> made_;
};

}  // namespace manymatch::cli
