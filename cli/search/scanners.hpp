// One worker's scanners. A chunk's size and place decide two options, so there may be several.
#pragma once

#include <array>
#include <optional>

#include "manymatch/scanner.hpp"
#include "search/run.hpp"

namespace manymatch::cli {

class Scanners {
 public:
  explicit Scanners(const Run& run) : run_(run) {}

  // For a text of this many bytes, which may open its input.
  Scanner& for_text(size_t bytes, bool opens_input) {
    const unsigned threads = run_.threads_for(bytes);
    const bool skips_mark = opens_input && run_.scan.boundary == Boundary::line;
    std::optional<Scanner>& scanner = made_[threads > 1][skips_mark];
    if (!scanner) {
      ScanOptions options = run_.scan;
      options.threads = threads;
      options.lines.ignore_byte_order_mark &= skips_mark;
      scanner.emplace(run_.patterns.index(), std::move(options));
    }
    return *scanner;
  }

  // For a batch of records. The run's own options may be meant for lines.
  Scanner& for_records(size_t bytes) {
    const unsigned threads = run_.threads_for(bytes);
    std::optional<Scanner>& scanner = for_records_[threads > 1];
    if (!scanner) {
      ScanOptions options = run_.settings.format != Format::text ? run_.scan : run_.settings.scan;
      options.threads = threads;
      options.lines.ignore_byte_order_mark = false;
      scanner.emplace(run_.patterns.index(), std::move(options));
    }
    return *scanner;
  }

 private:
  const Run& run_;
  std::array<std::array<std::optional<Scanner>, 2>, 2> made_;
  std::array<std::optional<Scanner>, 2> for_records_;
};

}  // namespace manymatch::cli
