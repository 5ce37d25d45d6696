// Timing that holds up on a shared machine: rivals run in alternation, and the best run counts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "manymatch/index.hpp"

namespace manymatch::bench {

using Task = std::function<void()>;

double seconds_of(const Task& task);

// The shortest time of each task over `rounds` rounds. In its turn a fast task runs many times,
// and a slow one sits out the later rounds.
std::vector<double> best_seconds(const std::vector<Task>& tasks, size_t rounds);

// A benchmark of a wrong result is worthless, so this throws.
void require_same_count(uint64_t count, uint64_t expected, const std::string& where);

struct CountingRun {
  Index index;
  Text text;
  ScanOptions options;
};

struct CountingResult {
  uint64_t matches;
  std::vector<double> speeds;  // In GB/s, one for each run.
};

// Times runs that must all find the same number of matches.
CountingResult counting_speeds(const std::vector<CountingRun>& runs, size_t rounds,
                               const std::string& where);

inline double gigabytes_per_second(size_t bytes, double seconds) {
  return static_cast<double>(bytes) / seconds / 1e9;
}

inline double megabytes(size_t bytes) { return static_cast<double>(bytes) / 1e6; }

}  // namespace manymatch::bench
