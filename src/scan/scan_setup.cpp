#include "scan/scan_setup.hpp"

#include <atomic>

#include "checks/end_check.hpp"
#include "support/threads.hpp"

namespace manymatch {
namespace {

std::atomic<uint64_t> setups_made = 0;

bool reads_margins(const Layer& layer) {
  if (layer.transform.normalizes()) return false;  // The normal text has its own.
  return layer.searcher->traits.reads_margins || layer.transform.changes_text();
}

bool needs_only_search(const ScanSetup& setup) {
  const Layer& layer = setup.set.layers.front();
  return setup.set.is_one_layer() && setup.parts == 1 && layer.keys.size() > 0 &&
         !layer.transform.changes_text() && EndCheck(setup.rule, layer.transform).allows_all() &&
         !setup.has_quota() && setup.options.block_size == 0 && setup.options.device == Device::cpu;
}

}  // namespace

ScanSetup::ScanSetup(const CompiledSet& set, const ScanOptions& options)
    : set(set),
      options(options),
      target(best_target(options.max_isa)),
      rule(options, set.matchable_bytes),
      wide_rule(set.source.rules.wide ? std::optional(rule.for_utf16()) : std::nullopt),
      reach(set.longest_match() + set.context_bytes()),
      usual_reach(reach - (set.layers.front().transform.normalizes() ? max_normalized_excess : 0)),
      parts(set.is_one_layer() ? set.layers.front().searcher->parts : 1),
      needs_margins(!set.ranges.empty() || std::ranges::any_of(set.layers, reads_margins)),
      skips_rest_of_line(options.first_in_line_suffices && set.is_one_layer() && !has_quota() &&
                         !set.matchable_bytes.contains(options.lines.terminator)),
      takes_short_cut(needs_only_search(*this)),
      serial(setups_made.fetch_add(1, std::memory_order_relaxed) + 1) {
  if (options.threads != 0) resolve_threads(options.threads);
}

}  // namespace manymatch
