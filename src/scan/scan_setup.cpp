#include "scan/scan_setup.hpp"

#include "checks/end_check.hpp"
#include "scan/short_text_scanner.hpp"
#include "support/threads.hpp"

namespace manymatch {

ScanSetup::ScanSetup(const CompiledSet& set, const ScanOptions& options)
    : set(set),
      options(options),
      only_layer(set.only_layer()),
      target(best_target(options.max_isa)),
      rule(options, set.matchable_bytes, set.source.rules),
      wide_rule(set.source.rules.wide ? std::optional(rule.for_utf16()) : std::nullopt),
      reach(set.extent.longest_match + set.context_bytes()),
      block_sizes(set.extent.usual_match + set.context_bytes(), set.extent.reads_margins,
                  options.block_size),
      short_text_bytes(options.block_size == 0 && options.device == Device::cpu
                           ? ShortTextScanner::most_bytes
                           : 0),
      parts(only_layer != nullptr ? only_layer->searcher->parts : 1),
      hits_are_matches(only_layer != nullptr && EndCheck(rule, only_layer->transform).allows_all()),
      skips_rest_of_line(options.first_in_line_suffices && hits_are_matches && !has_quota() &&
                         !set.matchable_bytes.contains(options.lines.terminator)),
      serial(set.workspaces.next_serial()) {
  if (options.threads != 0) resolve_threads(options.threads);
}

bool ScanSetup::may_prune(const Layer& layer) const {
  return !layer.has_verifier() && EndCheck(rule_for_matches(layer), layer.transform).allows_all();
}

}  // namespace manymatch
