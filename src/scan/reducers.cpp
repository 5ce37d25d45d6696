#include "scan/reducers.hpp"

#include <atomic>
#include <bit>
#include <numeric>

#include "scan/gpu.hpp"

namespace manymatch {
namespace {

void add_shared(uint64_t& total, uint64_t more) {
  std::atomic_ref(total).fetch_add(more, std::memory_order_relaxed);
}

class Counter {
 public:
  Counter(const Scan& scan, unsigned /*worker*/, uint64_t& total)
      : is_alone_(scan.team.size == 1), total_(total) {}

  bool add(std::span<const Match> matches) {
    is_alone_ ? void(total_ += matches.size()) : add_shared(total_, matches.size());
    return true;
  }
  static void on_gpu(Scan& scan, uint64_t& total) { count_on_gpu(scan, total); }

 private:
  bool is_alone_;
  uint64_t& total_;
};

// Threads that shared counters would fight over those of common patterns, and a whole tally for
// each would take too much memory with a large set. So each counts in a small cache.
class Tallier {
 public:
  Tallier(const Scan& scan, unsigned /*worker*/, std::vector<uint64_t>& counts)
      : counts_(counts),
        cache_(scan.team.size == 1 ? 0 : std::min(std::bit_ceil(counts.size()), most_slots)) {}
  Tallier(const Tallier&) = delete;
  ~Tallier() {
    for (const Slot slot : cache_) write_back(slot);
  }

  bool add(std::span<const Match> matches) {
    if (cache_.empty()) {
      for (const Match& match : matches) ++counts_[match.pattern];
      return true;
    }
    const std::span cache(cache_);
    for (const Match& match : matches) {
      Slot& slot = cache[match.pattern & (cache.size() - 1)];
      if (slot.pattern != match.pattern || slot.count == UINT32_MAX) [[unlikely]] {
        write_back(std::exchange(slot, {match.pattern, 0}));
      }
      ++slot.count;
    }
    return true;
  }
  static void on_gpu(Scan& scan, std::vector<uint64_t>& counts) {
    tally_on_gpu(scan, Tallied::patterns, counts);
  }

 private:
  static constexpr size_t most_slots = 128 << 10;

  struct Slot {
    uint32_t pattern;
    uint32_t count;
  };

  void write_back(Slot slot) {
    if (slot.count > 0) add_shared(counts_[slot.pattern], slot.count);
  }

  std::span<uint64_t> counts_;
  std::vector<Slot> cache_;
};

class RecordCounter {
 public:
  RecordCounter(const Scan& scan, unsigned /*worker*/, std::vector<uint64_t>& counts)
      : records_(scan.source), counts_(counts) {}

  // Only the first and the last record of a batch can reach into another thread's block.
  bool add(std::span<const Match> matches) {
    for (size_t begin = 0, end = 0; begin < matches.size(); begin = end) {
      const uint64_t record_end = records_.seek(matches[begin].start).end;
      while (end < matches.size() && matches[end].start < record_end) ++end;
      uint64_t& count = counts_[records_.number()];
      begin == 0 || end == matches.size() ? add_shared(count, end - begin)
                                          : void(count = end - begin);
    }
    return true;
  }
  static void on_gpu(Scan& scan, std::vector<uint64_t>& counts) {
    tally_on_gpu(scan, Tallied::records, counts);
  }

 private:
  RecordCursor records_;
  std::span<uint64_t> counts_;
};

class RecordFlagger {
 public:
  RecordFlagger(const Scan& scan, unsigned /*worker*/, std::vector<uint8_t>& flags)
      : records_(scan.source), flags_(flags) {}

  bool add(std::span<const Match> matches) {
    for (const Match& match : matches) {
      records_.seek(match.start);
      flag().store(1, std::memory_order_relaxed);
    }
    return true;
  }
  bool needs(Range block) {
    return records_.seek(block.begin).end < block.end ||
           flag().load(std::memory_order_relaxed) == 0;
  }
  static void on_gpu(Scan& scan, std::vector<uint8_t>& flags) {
    std::ranges::transform(count_by_record(scan), flags.begin(),
                           [](uint64_t count) { return count > 0; });
  }

 private:
  std::atomic_ref<uint8_t> flag() const { return std::atomic_ref(flags_[records_.number()]); }

  RecordCursor records_;
  std::span<uint8_t> flags_;
};

class Forwarder {
 public:
  Forwarder(const Scan& /*scan*/, unsigned worker, const WorkerSink& sink)
      : worker_(worker), sink_(sink) {}

  bool add(std::span<const Match> matches) const { return sink_(matches, worker_); }

 private:
  unsigned worker_;
  const WorkerSink& sink_;
};

// A searcher can count hits without listing them, and its parts can go to different threads.
uint64_t count_hits(Scan& scan) {
  uint64_t total = 0;
  scan.for_each_block(scan.setup.parts, [&](Worker& worker) {
    for (; const std::optional<Task> task = worker.tasks.next(); throw_if_stopped()) {
      const TextBlock& block = worker.scanner.block_at(scan.blocks[task->block]);
      add_shared(total, worker.scanner.layer_cursor().count_part(block, task->part));
    }
    return true;
  });
  return total;
}

// Under a quota, listing matches only to drop them may take far longer than a tally of all the
// patterns. So this gives up once it has listed more than there are patterns and bytes.
std::optional<uint64_t> count_within_quota(Scan& scan) {
  Stitcher everything(Kind::all);
  Stitcher& quota = scan.workspace.stitcher;
  quota.restart(Kind::all, scan.setup.options.max_per_pattern);
  const uint64_t most_listed = scan.setup.set.catalog.size() + scan.blocks.range().size();
  uint64_t listed = 0;
  uint64_t total = 0;
  scan.find(
      [&](std::span<const Match> matches) {
        for (Match match : matches) total += quota.stitch({&match, 1}).size();
        return (listed += matches.size()) <= most_listed;
      },
      everything);
  return listed <= most_listed ? std::optional(total) : std::nullopt;
}

// The least that tells how often each pattern matches.
Yield tally_yield(const ScanSetup& setup, const Source& source) {
  const bool has_quota_by_record = setup.has_quota() && source.has_records();
  if (setup.options.kind != Kind::all || has_quota_by_record) return yield_of(setup.options.kind);
  // A GPU cannot list the duplicates of some keys and not of others.
  if (setup.only_layer == nullptr && setup.uses_gpu(source)) return Yield::all;
  return setup.hits_are_matches ? Yield::chain_heads : Yield::each_key;
}

}  // namespace

uint64_t count_matches(const ScanSetup& setup, Workspace& workspace, const Source& source,
                       Range range) {
  Scan scan(setup, workspace, source, range, yield_of(setup.options.kind));
  if (scan.yield == Yield::all && setup.has_quota()) {
    if (const std::optional<uint64_t> total = count_within_quota(scan)) return *total;
    const std::vector<uint64_t> counts = tally_patterns(setup, workspace, source, range);
    return std::reduce(counts.begin(), counts.end());
  }
  if (scan.yield == Yield::all && !scan.checks_hits() && !scan.uses_gpu()) {
    return count_hits(scan);
  }
  uint64_t total = 0;
  reduce<Counter>(scan, total);
  return total;
}

std::vector<uint64_t> tally_patterns(const ScanSetup& setup, Workspace& workspace,
                                     const Source& source, Range range) {
  setup.set.catalog.kmers.require_numbers();
  const Yield yield = tally_yield(setup, source);
  if (setup.has_quota() && yield != yield_of(setup.options.kind)) {
    ScanOptions unlimited = setup.options;
    unlimited.max_per_pattern = no_limit;
    unlimited.first_in_line_suffices = false;
    auto counts = tally_patterns({setup.set, unlimited}, workspace, source, range);
    for (uint64_t& count : counts) count = std::min(count, setup.options.max_per_pattern);
    return counts;
  }
  Scan scan(setup, workspace, source, range, yield);
  std::vector<uint64_t> counts(setup.set.catalog.size());
  reduce<Tallier>(scan, counts);
  if (yield == yield_of(setup.options.kind) || std::ranges::none_of(counts, std::identity{})) {
    return counts;
  }
  const auto complete = [&](const auto& finder) {
    if constexpr (requires { finder.complete_tally(setup, counts); }) {
      finder.complete_tally(setup, counts);
    }
  };
  for (const Finder& finder : setup.set.finders) std::visit(complete, finder);
  return counts;
}

std::vector<uint64_t> count_by_record(Scan& scan) {
  std::vector<uint64_t> counts(scan.source.record_count());
  reduce<RecordCounter>(scan, counts);
  return counts;
}

std::vector<uint8_t> flag_records(Scan& scan) {
  std::vector<uint8_t> flags(scan.source.record_count());
  reduce<RecordFlagger>(scan, flags);
  return flags;
}

bool deliver_on_workers(Scan& scan, const WorkerSink& sink) {
  if (scan.yield != Yield::all || scan.setup.has_quota()) {
    throw Error(ErrorCode::invalid_argument,
                "find_unordered serves only kind all with no max_per_pattern: the rest need order");
  }
  return reduce<Forwarder>(scan, sink);
}

}  // namespace manymatch
