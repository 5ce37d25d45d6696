// Reads the lines of a threat feed, a hosts file or an ad-block list, as they are published.
// docs/indicators.md has the rules.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "indicators/indicator.hpp"
#include "manymatch/feed_report.hpp"

namespace manymatch {

class FeedReader {
 public:
  // A comment gives none, and a hosts file's line may give several. They last until the next call.
  // Throws EntryError for a malformed range, or for an entry that leaves nothing to seek.
  std::span<const Indicator> read(std::string_view line, size_t entry);

  const FeedReport& report() const { return report_; }

 private:
  // Each returns whether the line is of its kind.
  bool read_ad_block_rule(std::string_view line);
  bool read_spaced_range(std::string_view line);
  bool read_hosts_line(std::string_view line);
  bool read_indicator_and_comment(std::string_view line);

  void add_host(std::string_view name);
  void add_unrecognized(std::string_view text);
  void check_comment(std::string_view comment);
  void count(EntryCount& entries);

  size_t entry_ = 0;
  std::string clean_;  // What the indicators view.
  std::vector<Indicator> indicators_;
  FeedReport report_;
  bool is_counted_ = false;  // The current entry.
};

}  // namespace manymatch
