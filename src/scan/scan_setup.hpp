// What is worked out from a set and a scan's options once, however many texts follow.
#pragma once

#include <optional>

#include "checks/boundary_rule.hpp"
#include "finders/cursor.hpp"
#include "index/compiled_set.hpp"
#include "scan/block_layout.hpp"

namespace manymatch {

struct ScanSetup {
  // Throws Error if the options are not valid. It keeps both references.
  ScanSetup(const CompiledSet& set, const ScanOptions& options);

  const BoundaryRule& rule_for_matches(const Layer& layer) const {
    return layer.is_wide ? wide_rule.value() : rule;
  }
  // Whether, under kind `first`, the earliest key at a position is sure to be the match there.
  bool may_prune(const Layer& layer) const;
  bool has_quota() const { return options.max_per_pattern != no_limit; }
  bool uses_gpu(const Source& source) const {
    return options.device == Device::cuda || source.gpu_stream();
  }

  const CompiledSet& set;
  const ScanOptions& options;
  const Layer* const only_layer;  // As CompiledSet has it.
  const Target target;
  const BoundaryRule rule;
  const std::optional<BoundaryRule> wide_rule;
  // The bytes from a match's start that decide it, its boundary included.
  const uint64_t reach;
  const BlockSizes block_sizes;
  // A shorter text may go to a ShortTextScanner.
  const size_t short_text_bytes;
  // How many threads can share the work on one block.
  const unsigned parts;
  // Whether every hit of the only layer is a match, with its whole chain, if no record ends in it.
  const bool hits_are_matches;
  // Whether a line's first hit, if it is a match, makes the rest needless.
  const bool skips_rest_of_line;
  // No other setup of the set has the same, so a cursor can tell whether the rules have changed.
  const uint64_t serial;
  // If not 0, the call in progress only selects records. A finder may then leave out patterns'
  // numbers, and all that follows in a record once it has given matches at this many starts.
  uint64_t enough_starts = 0;
};

}  // namespace manymatch
