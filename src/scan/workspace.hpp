// The memory that one thread scans a set with, and what it has learned of the set and the text.
#pragma once

#include <cmath>
#include <vector>

#include "finders/layer_cursor.hpp"
#include "manymatch/stitcher.hpp"
#include "scan/short_text_scanner.hpp"

namespace manymatch {

// Whatever a scan throws, a workspace stays fit for the next: each block starts afresh.
struct Workspace {
  explicit Workspace(const CompiledSet& set);

  // The cursor of the set's only layer, which must be there.
  LayerCursor& layer_cursor() const { return static_cast<LayerCursor&>(*cursor); }
  // Ready for a new text.
  Stitcher& stitcher_for(const ScanSetup& setup, Yield yield) {
    stitcher.restart(is_leftmost(yield) ? Kind::longest : Kind::all, setup.options.max_per_pattern);
    return stitcher;
  }

  const CursorPointer cursor;  // Of the whole set.
  WorkBudget work{HUGE_VAL};   // All that it has done, in the nanoseconds of cost_model.hpp.
  GrowingArray<uint8_t> text_copy;
  MatchBuffer matches;
  // Only the calling thread's workspace uses these.
  std::vector<uint64_t> buffer_ends;
  GrowingArray<RecordMatch> record_matches;
  Stitcher stitcher{Kind::all};
  ShortTextScanner short_texts;
};

}  // namespace manymatch
