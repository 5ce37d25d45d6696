#include "scan/scan.hpp"

#include "scan/block_scanner.hpp"
#include "scan/gpu.hpp"
#include "scan/ordered_pipeline.hpp"
#include "scan/task_dealer.hpp"

namespace manymatch {
namespace {

// Starting a thread takes about as long as the fastest filter takes over this much text.
constexpr uint64_t least_bytes_per_thread = 256 << 10;

Team team_for(const BlockLayout& blocks, unsigned parts, const ScanOptions& options) {
  const size_t worth_starting = options.block_size != 0
                                    ? blocks.count() * parts
                                    : blocks.range().size() * parts / least_bytes_per_thread;
  if (worth_starting <= 1 && options.threads <= max_threads) return {};
  const size_t size = std::min<size_t>(resolve_threads(options.threads), worth_starting);
  return {static_cast<unsigned>(size), options.pin_threads && size > 1};
}

}  // namespace

Scan::Scan(const CompiledSet& set, const Source& source, Range range, Kind kind,
           const ScanOptions& options)
    : set(set),
      source(source),
      options(options),
      kind(kind),
      target(best_target(options.max_isa)),
      rule(options, set.has_invalid_utf8),
      blocks(range, reach_of(set), options.block_size),
      team(team_for(blocks, set.parts(), options)) {}

bool Scan::find(const MatchSink& sink, LeftmostFilter& leftmost) const {
  const auto deliver = [&](std::span<Match> matches) {
    if (kind != Kind::all) matches = leftmost.keep_disjoint(matches);
    return matches.empty() || sink(matches);
  };
  if (uses_gpu()) return find_on_gpu(*this, deliver);
  if (blocks.count() == 0) return true;
  if (team.size > 1 || set.parts() > 1) return find_in_order(*this, deliver);

  BlockScanner scanner(*this);
  for (size_t block = 0; block < blocks.count(); ++block) {
    scanner.open(block);
    if (!scanner.search_and_report(deliver) || !should_go_on()) return false;
  }
  return true;
}

bool Scan::find(const MatchSink& sink) const {
  LeftmostFilter leftmost;
  return find(sink, leftmost);
}

uint64_t Scan::count() const {
  std::atomic<uint64_t> total = 0;
  if (kind != Kind::all || (uses_gpu() && checks_matches())) {
    find([&](std::span<const Match> matches) {
      total += matches.size();
      return true;
    });
    return total;
  }

  if (uses_gpu()) return count_on_gpu(*this);

  // No match affects another, so blocks can be counted in any order.
  TaskDealer dealer(blocks.count(), set.parts(), blocks.count(), team.size, options.schedule);
  std::atomic<bool> is_stopped = false;
  const auto count_tasks = [&](unsigned member) {
    BlockScanner scanner(*this);
    TaskDealer::Hand hand(dealer, member);
    uint64_t own_total = 0;
    for (std::optional<Task> task; !is_stopped && (task = hand.next());) {
      scanner.open(task->block);
      own_total += scanner.count(task->part);
      if (member == 0 && !should_go_on()) is_stopped = true;
    }
    total += own_total;
  };
  team.size == 1 ? count_tasks(0) : run_team(team, count_tasks, [&] { is_stopped = true; });
  return total;
}

bool Scan::contains() const {
  bool found = false;
  find([&](std::span<const Match>) {
    found = true;
    return false;
  });
  return found;
}

std::vector<uint64_t> Scan::tally() const {
  std::vector<uint64_t> counts(set.source.patterns.size());
  find([&](std::span<const Match> matches) {
    for (const Match& match : matches) ++counts[match.pattern];
    return true;
  });
  return counts;
}

}  // namespace manymatch
