// The figures of a run, for --summary and --stats.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "patterns/patterns.hpp"

namespace manymatch::cli {

class Summary {
 public:
  Summary(const Settings& settings, const Patterns& patterns);

  // Whether the run reads every unit, and someone wants to know how many it drops.
  bool counts_dropped() const { return counts_dropped_; }
  // Whether it wants every match of kind `all`, which takes a scan of its own.
  bool counts_matches() const { return settings_.summary; }
  // Any number of threads may call it at once.
  void add_match(uint32_t pattern) {
    by_entry_[patterns_.list_entry(pattern)].fetch_add(1, std::memory_order_relaxed);
  }

  std::string for_a_person(double seconds) const;

  std::atomic<uint64_t> bytes = 0;
  std::atomic<uint64_t> dropped = 0;
  // Only the thread whose turn it is to report may change these.
  uint64_t files = 0;
  uint64_t kept = 0;  // Selected units, or the matches of a report that sees those.

 private:
  void append_chart(std::string& out) const;

  const Settings& settings_;
  const Patterns& patterns_;
  bool counts_dropped_;
  std::vector<std::atomic<uint64_t>> by_entry_;
};

}  // namespace manymatch::cli
