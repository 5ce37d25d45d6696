// The results that need no order. Each thread has a reducer, which takes the matches of the blocks
// that the thread scans and adds them to one result. A reducer is a class that has:
//
//   Reducer(const Scan& scan, unsigned worker, Result& result);
//   bool add(std::span<const Match> matches);  // They come in rising order. False stops the scan.
//
// It may also have these:
//
//   bool needs(Range block);                        // False if it has seen enough of that text.
//   static void on_gpu(Scan& scan, Result& result);  // Gets the result without moving any match.
//
// What it holds back goes into the result when it is destroyed, so a stopped scan keeps its part.
#pragma once

#include <vector>

#include "scan/scan.hpp"

namespace manymatch {

// Returns false if the scan was stopped.
template <class Reducer, class Result>
bool reduce(Scan& scan, Result& result) {
  const bool has_quota = scan.setup.has_quota();
  if constexpr (requires { &Reducer::on_gpu; }) {
    if (scan.uses_gpu() && !has_quota) {
      return scan.unless_stopped([&] {
        Reducer::on_gpu(scan, result);
        return true;
      });
    }
  }
  // Where a match depends on earlier ones, or there is one thread anyway, one reducer takes all.
  if (scan.uses_gpu() || has_quota || is_leftmost(scan.yield) || scan.blocks.count() <= 1) {
    Reducer reducer(scan, 0, result);
    return scan.find([&](std::span<const Match> matches) { return reducer.add(matches); });
  }
  return scan.for_each_block(1, [&](Worker& worker) {
    Reducer reducer(scan, worker.number, result);
    const auto add = [&](std::span<const Match> matches) { return reducer.add(matches); };
    for (; const std::optional<Task> task = worker.tasks.next(); throw_if_stopped()) {
      const Range block = scan.blocks[task->block];
      if constexpr (requires { &Reducer::needs; }) {
        if (!reducer.needs(block)) continue;
      }
      if (!worker.scanner.report(block, add)) return false;
    }
    return true;
  });
}

// These two choose their own yields.
uint64_t count_matches(const ScanSetup& setup, Workspace& workspace, const Source& source,
                       Range range);
std::vector<uint64_t> tally_patterns(const ScanSetup& setup, Workspace& workspace,
                                     const Source& source, Range range);

std::vector<uint64_t> count_by_record(Scan& scan);
// 1 for each record that has a match.
std::vector<uint8_t> flag_records(Scan& scan);
bool deliver_on_workers(Scan& scan, const WorkerSink& sink);

}  // namespace manymatch
