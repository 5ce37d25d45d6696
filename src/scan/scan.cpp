#include "scan/scan.hpp"

#include "scan/gpu.hpp"
#include "scan/ordered_pipeline.hpp"

namespace manymatch {
namespace {

// Starting a thread, and bringing text and tables into its cache, takes as long as a Bloom filter
// does over 256 KiB. A few rare keys are found ten times as fast, so a thread needs more of that.
uint64_t least_bytes_per_thread(const ScanSetup& setup) {
  constexpr double starting_cost = 100'000;
  constexpr double fewest = 256 << 10;
  constexpr double most = 2 << 20;  // In case the text holds far more matches than expected.
  const Layer* const layer = setup.only_layer;
  if (layer == nullptr || layer->transform.normalizes()) return fewest;
  return std::clamp(starting_cost / layer->expected_cost, fewest, most);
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

void Scan::offer_text_for_planning() const {
  if (uses_gpu() || setup.set.source.names_engine()) return;
  for (const Finder& finder : setup.set.finders) {
    const Layer* layer = std::get_if<Layer>(&finder);
    if (layer == nullptr) continue;
    if (yield == Yield::first && setup.may_prune(*layer)) {
      const CompileOptions options{.dfa_memory_budget = setup.set.source.dfa_memory_budget,
                                   .threads = team.size};
      layer->pruner.before_scan(*layer, blocks.range(), options, setup.target);
      if (layer->pruner.pruned() != nullptr) layer = layer->pruner.pruned();
    }
    layer->replanner.before_scan(*layer, source, blocks.range(), team.size, setup.target);
  }
}

bool Scan::find_in_parallel(Deliver deliver, uint64_t free_from) {
  return uses_gpu() ? find_on_gpu(*this, free_from, deliver) : find_in_order(*this, deliver);
}

// Each record has a quota of its own.
std::span<Match> Scan::stitch_records(std::span<Match> matches, Stitcher& stitcher) {
  RecordCursor records(source);
  size_t kept = 0;
  for (Match match : matches) {
    if (match.start >= record_end_) {
      record_end_ = records.seek(match.start).end;
      stitcher.restart();
    }
    if (!stitcher.stitch({&match, 1}).empty()) matches[kept++] = match;
  }
  return matches.first(kept);
}

bool Scan::for_each_block(unsigned parts, FunctionRef<bool(Worker&)> work) {
  // Thrown, so that it also stops a member in the middle of a block.
  struct Satisfied {};
  TaskDealer dealer(blocks.count(), parts, blocks.count(), team.size, setup.options.schedule);
  const auto run_member = [&](unsigned member) {
    const WorkspaceLease own = member == 0 ? WorkspaceLease() : setup.set.lease_workspace();
    Worker worker{member, scanner_on(own ? *own : workspace), {dealer, member}};
    if (!work(worker)) throw Satisfied();
  };
  try {
    return unless_stopped([&] {
      run_team(team, run_member, [] {});
      return true;
    });
  } catch (const Satisfied&) {
    return false;
  }
}

}  // namespace manymatch
