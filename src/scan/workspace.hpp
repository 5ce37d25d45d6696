// The memory that one thread scans a set with, and what it has learned of the set and the text.
#pragma once

#include <cmath>
#include <vector>

#include "finders/layer_cursor.hpp"
#include "manymatch/stitcher.hpp"

namespace manymatch {

// Whatever a scan throws, a workspace stays fit for the next: each block starts afresh.
struct Workspace {
  explicit Workspace(const CompiledSet& set);

  // The cursor of the set's only layer, which must be there.
  LayerCursor& layer_cursor() const { return static_cast<LayerCursor&>(*cursor); }

  const CursorPointer cursor;  // Of the whole set.
  WorkBudget work{HUGE_VAL};   // All that it has done, in the nanoseconds of cost_model.hpp.
  GrowingArray<uint8_t> text_copy;
  MatchBuffer matches;
  // Only the calling thread's workspace uses these.
  std::vector<uint64_t> buffer_ends;
  GrowingArray<RecordMatch> record_matches;
  Stitcher stitcher{Kind::all};
};

}  // namespace manymatch
