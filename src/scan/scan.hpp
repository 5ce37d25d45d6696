// One search of a range of a source: its blocks, its threads, and the two ways to consume what they
// find. for_each_block() runs on the workers in any order, and reducers.hpp builds on it. find()
// delivers matches in order.
#pragma once

#include "scan/block_scanner.hpp"
#include "scan/task_dealer.hpp"
#include "support/threads.hpp"

namespace manymatch {

// One thread of a scan.
struct Worker {
  unsigned number;
  BlockScanner scanner;
  TaskDealer::Cursor tasks;
};

class Scan {
 public:
  // Searches for the matches that start in `range`, reading the source on both sides of it.
  // `workspace` is the calling thread's.
  Scan(const ScanSetup& setup, Workspace& workspace, const Source& source, Range range, Yield yield)
      : setup(setup),
        workspace(workspace),
        source(source),
        yield(yield),
        blocks(range, setup.block_sizes),
        team(blocks.count() * setup.parts > 1 ? choose_team() : Team{}),
        settled_(range.begin) {}

  // Hands over non-empty batches, and returns false if it was stopped. A stream keeps its stitcher
  // from call to call.
  template <class Sink>
  bool find(const Sink& sink, Stitcher& stitcher) {
    const auto deliver = [&](std::span<Match> matches) {
      matches = setup.has_quota() && source.has_records() ? stitch_records(matches, stitcher)
                                                          : stitcher.stitch(matches);
      return matches.empty() || sink(std::span<const Match>(matches));
    };
    return unless_stopped([&] {
      if (team.size > 1 || uses_gpu()) return find_in_parallel(deliver, stitcher.free_from());
      BlockScanner scanner = scanner_on(workspace);
      for (size_t block = 0; block < blocks.count(); ++block) {
        const Range owned = blocks[block];
        if (!scanner.report(owned, deliver)) return false;
        settle(owned.end);
        throw_if_stopped();
      }
      return true;
    });
  }
  template <class Sink>
  bool find(const Sink& sink) {
    return find(sink, workspace.stitcher_for(setup, yield));
  }

  // Runs work(worker) on each thread, which takes tasks until there are none: every block, once for
  // each of `parts`. Returns false if keep_going stopped it, or any work returned false.
  bool for_each_block(unsigned parts, FunctionRef<bool(Worker&)> work);

  // Runs the scan's work. Returns what that does, or false if keep_going stops it.
  template <class Work>
  bool unless_stopped(const Work& work) const {
    const StopScope scope(setup.options.keep_going);
    try {
      if (blocks.range().size() >= Replanner::least_text_bytes) offer_text_for_planning();
      return work();
    } catch (const Stopped& stopped) {
      if (stopped.scope != &scope) throw;
      return false;
    }
  }

  // Every match that starts before this offset has been delivered by find().
  uint64_t settled() const { return settled_; }
  void settle(uint64_t offset) { settled_ = offset; }

  BlockScanner scanner_on(Workspace& own) const { return {setup, own, source, yield}; }
  // Whether hits must be turned into matches even to count them.
  bool checks_hits() const { return !setup.hits_are_matches || source.has_records(); }
  bool uses_gpu() const { return setup.uses_gpu(source); }

  const ScanSetup& setup;
  Workspace& workspace;
  const Source& source;
  const Yield yield;
  const BlockLayout blocks;
  const Team team;

 private:
  Team choose_team() const;
  void offer_text_for_planning() const;
  bool find_in_parallel(Deliver deliver, uint64_t free_from);
  std::span<Match> stitch_records(std::span<Match> matches, Stitcher& stitcher);

  uint64_t settled_;
  uint64_t record_end_ = 0;  // Of the record that was last stitched.
};

}  // namespace manymatch
