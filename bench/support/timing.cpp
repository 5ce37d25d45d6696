// Best-of-N timing in alternation.
#include "support/timing.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <optional>
#include <stdexcept>

namespace manymatch::bench {

double seconds_of(const Task& task) {
  const auto start = std::chrono::steady_clock::now();
  task();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<double> best_seconds(const std::vector<Task>& tasks, size_t rounds) {
  // Long enough to warm the caches that the rival has just used.
  constexpr double shortest_turn = 0.02;
  // A long run averages the noise out by itself, so a task may spend only this much a round.
  constexpr double allowance_per_round = 0.3;

  std::vector<double> best(tasks.size(), std::numeric_limits<double>::infinity());
  std::vector<double> spent(tasks.size());
  for (size_t round = 0; round < rounds; ++round) {
    for (size_t task = 0; task < tasks.size(); ++task) {
      if (spent[task] > allowance_per_round * static_cast<double>(rounds)) continue;
      for (const double turn_end = spent[task] + shortest_turn; spent[task] < turn_end;) {
        const double seconds = seconds_of(tasks[task]);
        best[task] = std::min(best[task], seconds);
        spent[task] += seconds;
      }
    }
  }
  return best;
}

void require_same_count(uint64_t count, uint64_t expected, const std::string& where) {
  if (count == expected) return;
  throw std::runtime_error(where + ": " + std::to_string(count) + " matches instead of " +
                           std::to_string(expected));
}

CountingResult counting_speeds(const std::vector<CountingRun>& runs, size_t rounds,
                               const std::string& where) {
  std::optional<uint64_t> matches;
  std::vector<Task> tasks;
  tasks.reserve(runs.size());
  for (const CountingRun& run : runs) {
    tasks.emplace_back([&] {
      const uint64_t count = run.index.count(run.text, run.options);
      require_same_count(count, matches.value_or(count), where);
      matches = count;
    });
  }
  const std::vector<double> seconds = best_seconds(tasks, rounds);
  CountingResult result{matches.value(), {}};
  for (size_t run = 0; run < runs.size(); ++run) {
    size_t bytes = 0;
    for (const std::string_view buffer : runs[run].text.buffers()) bytes += buffer.size();
    result.speeds.push_back(gigabytes_per_second(bytes, seconds[run]));
  }
  return result;
}

}  // namespace manymatch::bench
