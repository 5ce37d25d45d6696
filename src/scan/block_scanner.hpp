// One thread's work on one block at a time, for all the set's layers together.
#pragma once

#include "scan/scan.hpp"

namespace manymatch {

class BlockScanner {
 public:
  BlockScanner(const Scan& scan, Workspace& workspace)
      : scan_(scan),
        set_(scan.setup.set),
        workspace_(workspace),
        layers_(workspace.layer_scanners.data(), set_.layers.size()),
        is_one_layer_(set_.is_one_layer()) {}

  // Makes this the current block, and finds its hits.
  void search(Range owned) {
    const View view = open(owned);
    for (LayerScanner& layer : layers_) layer.search_every_part();
    if (!is_one_layer_) workspace_.merger.start({&scan_.setup, &scan_.source, view, owned});
  }

  // The same for one of the setup's parts, whose hits are left in the result.
  LayerScanner& search_part(Range owned, unsigned part) {
    assert(is_one_layer_);
    open(owned);
    layers_.front().search(part);
    return layers_.front();
  }

  // Appends matches until `out` has `limit` or more, and returns whether there may be others.
  bool resolve(size_t limit, MatchBuffer& out) {
    LayerScanner& first = layers_.front();
    if (is_one_layer_ && !first.has_queued()) return false;
    return is_one_layer_ ? first.resolve(scan_.yield, limit, out)
                         : workspace_.merger.merge(layers_, scan_.yield, limit, out);
  }

  // Searches and resolves, and hands `consume` a batch at a time until it returns false.
  template <class Consumer>
  bool report(Range owned, const Consumer& consume) {
    search(owned);
    MatchBuffer& batch = workspace_.matches;
    for (bool has_more = true; has_more;) {
      batch.clear();
      has_more = resolve(matches_per_batch, batch);
      if (!consume(batch.matches())) return false;
    }
    return true;
  }

  // Summed over the setup's parts, the block's number of matches, overlapping ones included.
  uint64_t count(Range owned, unsigned part) {
    uint64_t total = 0;
    if (!scan_.checks_hits()) {
      open(owned);
      total = layers_.front().count(part);
    } else if (part == 0) {
      // Matches must be looked at, which takes all parts' hits together.
      report(owned, [&](std::span<const Match> matches) {
        total += matches.size();
        return true;
      });
    }
    return total;
  }

 private:
  View open(Range owned) {
    const View view =
        scan_.source.view(scan_.seen_from(owned), scan_.setup.needs_margins, workspace_.text_copy);
    for (LayerScanner& layer : layers_) layer.open(scan_.source, view, owned);
    return view;
  }

  const Scan& scan_;
  const CompiledSet& set_;
  Workspace& workspace_;
  std::span<LayerScanner> layers_;
  bool is_one_layer_;
};

}  // namespace manymatch
