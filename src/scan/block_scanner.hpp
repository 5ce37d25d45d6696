// One thread's work on one block at a time. A short text is one call of report(), and a long one is
// a loop over it.
#pragma once

#include "scan/workspace.hpp"

namespace manymatch {

// The text that decides the matches that start in `owned`.
inline Range text_deciding(Range owned, const ScanSetup& setup, const Source& source) {
  const Range available = source.range();
  return {
      owned.begin - std::min<uint64_t>(setup.set.context_bytes(), owned.begin - available.begin),
      owned.end + std::min(setup.reach, available.end - owned.end)};
}

class BlockScanner {
 public:
  BlockScanner(const ScanSetup& setup, Workspace& workspace, const Source& source, Yield yield)
      : workspace_(workspace), block_{&setup, &source, &workspace.work, yield} {}

  // Hands `consume` the block's matches, a non-empty batch at a time, until it returns false.
  template <class Consumer>
  bool report(Range owned, const Consumer& consume) {
    cursor().open(block_at(owned));
    MatchBuffer& batch = workspace_.matches;
    for (bool has_more = true; has_more;) {
      batch.clear();
      has_more = cursor().next(matches_per_batch, batch);
      if (batch.size() == 0) continue;
      if (!consume(batch.matches())) return false;
      workspace_.work.spend(cost::listed_match * static_cast<double>(batch.size()));
    }
    return true;
  }

  // For a caller that drives a cursor itself. The result is valid until the next block.
  const TextBlock& block_at(Range owned) {
    const ScanSetup& setup = *block_.setup;
    block_.owned = owned;
    block_.view = block_.source->view(text_deciding(owned, setup, *block_.source),
                                      setup.set.extent.reads_margins, workspace_.text_copy);
    return block_;
  }
  Cursor& cursor() const { return *workspace_.cursor; }
  LayerCursor& layer_cursor() const { return workspace_.layer_cursor(); }

 private:
  Workspace& workspace_;
  TextBlock block_;
};

}  // namespace manymatch
