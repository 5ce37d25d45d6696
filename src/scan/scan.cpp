#include "scan/scan.hpp"

#include "scan/block_scanner.hpp"
#include "scan/gpu.hpp"
#include "scan/ordered_pipeline.hpp"
#include "scan/task_dealer.hpp"

namespace manymatch {
namespace {

// Starting a thread, and bringing text and tables into its cache, takes as long as a Bloom filter
// does over 256 KiB. A few rare keys are found ten times as fast, so a thread needs more of that.
uint64_t least_bytes_per_thread(const ScanSetup& setup) {
  constexpr double starting_cost = 100'000;
  constexpr double fewest = 256 << 10;
  constexpr double most = 2 << 20;  // In case the text holds far more matches than expected.
  const Layer& layer = setup.set.layers.front();
  if (!setup.set.is_one_layer() || layer.transform.normalizes()) return fewest;
  return std::clamp(starting_cost / layer.expected_cost, fewest, most);
}

// A key's count so far is that of the chains that it heads. Longer keys come later, so going
// backwards passes each count down its chain once.
void add_to_shorter_keys(const KeyTable& keys, std::span<uint64_t> counts) {
  for (uint32_t number = keys.size(); number-- > 0;) {
    const Key& key = keys[number];
    if (key.shorter != no_key) counts[keys[key.shorter].pattern] += counts[key.pattern];
  }
}

void copy_to_duplicates(const KeyTable& keys, std::span<uint64_t> counts) {
  for (size_t pattern = 0; pattern < keys.next_duplicate.size(); ++pattern) {
    const uint32_t next = keys.next_duplicate[pattern];
    if (next != no_pattern) counts[next] = counts[pattern];
  }
}

}  // namespace

Team Scan::choose_team() const {
  const ScanOptions& options = setup.options;
  const size_t worth_starting =
      options.block_size != 0 ? blocks.count() * setup.parts
                              : blocks.range().size() * setup.parts / least_bytes_per_thread(setup);
  if (worth_starting <= 1) return {};
  const size_t size = std::min<size_t>(resolve_threads(options.threads), worth_starting);
  return {static_cast<unsigned>(size), options.pin_threads && size > 1};
}

// Returns what work() does, or false if keep_going stops it.
template <class Work>
bool Scan::unless_stopped(const Work& work) const {
  const StopScope scope(setup.options.keep_going);
  try {
    return work();
  } catch (const Stopped& stopped) {
    if (stopped.scope != &scope) throw;
    return false;
  }
}

void Scan::until_stopped(FunctionRef<void()> work) const {
  unless_stopped([&] {
    work();
    return true;
  });
}

std::span<Match> Scan::apply_quota(std::span<Match> matches, PatternQuota& quota) const {
  RecordCursor records(source);
  return quota.keep(matches, setup.options.max_per_pattern, [&](const Match& match) {
    records.seek(match.start);
    return records.number();
  });
}

bool Scan::find(FunctionRef<bool(std::span<const Match>)> sink, Carryover& carryover) {
  const auto deliver = [&](std::span<Match> matches) {
    if (is_leftmost(yield)) matches = carryover.leftmost.keep_disjoint(matches);
    if (setup.has_quota() && carryover.quota != nullptr) {
      matches = apply_quota(matches, *carryover.quota);
    }
    return matches.empty() || sink(matches);
  };
  return unless_stopped([&] {
    if (uses_gpu()) return find_on_gpu(*this, carryover.leftmost.free_from(), deliver);
    if (team.size > 1) return find_in_order(*this, deliver);
    BlockScanner scanner(*this, workspace);
    for (size_t block = 0; block < blocks.count(); ++block) {
      const Range owned = blocks[block];
      if (!scanner.report(owned, deliver)) return false;
      settle(owned.end);
      throw_if_stopped();
    }
    return true;
  });
}

uint64_t Scan::count() {
  uint64_t total = 0;
  if (counts_on_gpu()) {
    until_stopped([&] { count_on_gpu(*this, total); });
    return total;
  }
  if (yield == Yield::all && !setup.has_quota()) return count_overlapping();
  find([&](std::span<const Match> matches) {
    total += matches.size();
    return true;
  });
  return total;
}

// No match affects another, so blocks can be counted in any order.
uint64_t Scan::count_overlapping() const {
  uint64_t total = 0;
  unless_stopped([&] {
    if (blocks.count() == 1 && setup.parts == 1) {
      total = BlockScanner(*this, workspace).count(blocks.range(), 0);
      throw_if_stopped();
      return true;
    }
    TaskDealer dealer(blocks.count(), setup.parts, blocks.count(), team.size,
                      setup.options.schedule);
    const auto count_tasks = [&](unsigned member) {
      const WorkspaceLease own = member == 0 ? nullptr : lease_workspace(setup);
      BlockScanner scanner(*this, own ? *own : workspace);
      TaskDealer::Hand hand(dealer, member);
      while (const std::optional<Task> task = hand.next()) {
        std::atomic_ref(total) += scanner.count(blocks[task->block], task->part);
        throw_if_stopped();
      }
    };
    run_team(team, count_tasks, [] {});
    return true;
  });
  return total;
}

Yield Scan::tally_yield(const ScanSetup& setup) {
  if (setup.options.kind != Kind::all || !setup.set.is_one_layer() || setup.has_quota()) {
    return yield_of(setup.options.kind);
  }
  return checks_ends(setup) ? Yield::each_key : Yield::chain_heads;
}

std::vector<uint64_t> Scan::tally() {
  assert(yield == tally_yield(setup));
  std::vector<uint64_t> counts(setup.set.catalog.size());
  bool has_matches = false;
  if (counts_on_gpu()) {
    until_stopped([&] { tally_on_gpu(*this, Tallied::patterns, counts); });
    has_matches = std::ranges::any_of(counts, std::identity{});
  } else {
    find([&](std::span<const Match> matches) {
      for (const Match& match : matches) ++counts[match.pattern];
      return has_matches = true;
    });
  }
  const KeyTable& keys = setup.set.layers.front().keys;
  if (!has_matches || keys.is_flat) return counts;
  if (yield == Yield::chain_heads) add_to_shorter_keys(keys, counts);
  if (yield == Yield::chain_heads || yield == Yield::each_key) copy_to_duplicates(keys, counts);
  return counts;
}

}  // namespace manymatch
