// One thread's work on one block at a time: view it, fold it, run the engine, resolve the hits.
#pragma once

#include "scan/scan.hpp"
#include "scan/workspace.hpp"

namespace manymatch {

class BlockScanner {
 public:
  explicit BlockScanner(const Scan& scan) : scan_(scan), workspace_(lease_workspace()) {}

  // Makes this the current block, with no hits yet.
  void open(size_t block);

  // Summed over the parts, this is the block's count for kind `all`.
  uint64_t count(unsigned part);

  // Adds a part's hits, or those that another scanner found in the same block.
  void search(unsigned part);
  void add_hits(std::span<const Hit> hits);
  std::span<const Hit> take_hits() { return workspace_->hits.drain(); }

  // Resolves the hits into `out`, and returns false if they come to more than about `limit`.
  bool resolve_within(size_t limit, MatchBuffer& out);

  // Searches with every part, and hands `consume` the matches until it returns false.
  template <class Consumer>
  bool search_and_report(const Consumer& consume) {
    for (unsigned part = 0; part < scan_.set.parts(); ++part) search(part);
    const std::span<const Hit> hits = take_hits();
    return hits.empty() || make_resolver().report(hits, workspace_->matches, consume);
  }

 private:
  Resolver make_resolver() const;

  const Scan& scan_;
  WorkspaceLease workspace_;
  FloodHistory floods_;
  View view_{};
  Block block_{};
};

}  // namespace manymatch
