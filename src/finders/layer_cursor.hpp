// Finds the matches of a layer's keys in a block: it transforms the text, runs the searcher, and
// then checks and expands the hits. Pattern indices are the layer's own, and its matches are just
// those of the yield, so where a layer is the whole set this is the only cursor.
#pragma once

#include "checks/hit_checker.hpp"
#include "finders/cursor.hpp"
#include "finders/hit_map.hpp"
#include "scan/scan_setup.hpp"

namespace manymatch {

class LayerCursor final : public Cursor {
 public:
  explicit LayerCursor(const Layer& layer);

  void open(const TextBlock& block) override;
  bool next(size_t limit, MatchBuffer& out) override;
  size_t bytes() const override {
    return hits_.bytes() + shortcuts_.bytes() + normalized_.bytes() + with_margins_.capacity() +
           (pruned_ ? pruned_->bytes() : 0);
  }

  // A searcher may come in parts, which different threads take. These open a block for one part.
  // The first gives its share of the matches of kind `all`, where no hit needs a check.
  uint64_t count_part(const TextBlock& block, unsigned part);
  std::span<const Hit> search_part(const TextBlock& block, unsigned part);
  // Lets next() go through the hits that all the parts found in the open block.
  void join_parts(std::span<const std::vector<Hit>> hits_of_parts);

 private:
  void follow_rules_of(const ScanSetup& setup);
  bool has_margins() const { return open_->view.has_margins || layer_.transform.normalizes(); }
  void start_hits_for(const Searcher& searcher) {
    hits_.start(block_.end, searcher.traits.reporting == Reporting::longest_in_order);
  }
  bool opens_pruned(const TextBlock& block);
  void prepare(const TextBlock& block);
  Block transformed_text();
  void search(unsigned part);
  template <class Search>
  void search_guarded(unsigned part, const Search& search);
  template <class Search>
  void search_as_planned(const TrainedPlan& plan, const Search& search);
  template <class Search>
  void search_plainly(unsigned part, const Search& search);
  const Searcher& ready_for_fallback();
  void resolve_with_checks(size_t limit, MatchBuffer& out);

  const Layer& layer_;
  const Searcher& searcher_;
  const bool changes_text_;
  FloodHistory floods_;
  ProbeChoice choice_;
  // The same for a trained plan, which gives way to the plain searcher.
  FloodHistory misfits_;
  ProbeChoice trained_choice_;
  uint32_t planned_blocks_ = 0;
  std::optional<double> plain_cost_;  // For a byte of the last block that it had instead.

  std::unique_ptr<LayerCursor> pruned_;
  bool is_pruned_ = false;  // The open block is pruned_'s.

  // These follow from a scan's options.
  uint64_t setup_serial_ = 0;
  const BoundaryRule* rule_ = nullptr;
  bool checks_ends_ = false;
  ChainShortcuts shortcuts_;

  const TextBlock* open_ = nullptr;
  TransformedText folded_;
  NormalizedText normalized_;
  Block block_{};  // What the searcher sees.
  GrowingArray<uint8_t> with_margins_;
  HitMap hits_;
  std::span<const Hit> queued_;
};

}  // namespace manymatch
