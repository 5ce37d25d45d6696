// The cursor of a layer that is not the whole set. It verifies the matches of the layer's keys, and
// gives them the set's pattern indices.
#include <algorithm>

#include "checks/span_check.hpp"
#include "finders/layer_cursor.hpp"

namespace manymatch {
namespace {

bool starts_later(const Match& match, const Match& other) { return match.start > other.start; }

template <class LayerVerifier>
class VerifyingCursor final : public Cursor {
 public:
  VerifyingCursor(const Layer& layer, const LayerVerifier& verifier)
      : layer_(layer), verifier_(verifier), traits_(verifier.traits()), keys_(layer) {}

  void open(const TextBlock& block) override {
    block_ = &block;
    unsorted_.clear();
    key_block_ = block;
    // A pattern may fail where another of its key passes, or be found by another layer too.
    if (layer_.has_verifier() || block.yield == Yield::each_key) key_block_.yield = Yield::all;
    // An anchor belongs to the block that its match starts in.
    key_block_.owned.end = std::min(block.owned.end + traits_.furthest_anchor, block.view.end());
    keys_.open(key_block_);
  }

  bool next(size_t limit, MatchBuffer& out) override {
    const size_t first = out.size();
    const bool has_more = keys_.next(limit, out);
    const std::span<Match> found = out.matches().subspan(first);
    const uint64_t horizon = !has_more ? UINT64_MAX : found.empty() ? 0 : found.back().start;
    out.truncate(first + keep_verified(found));
    if (traits_.moves_matches) put_in_order(first, horizon, out);
    return has_more;
  }

  size_t bytes() const override { return keys_.bytes() + unsorted_.capacity() * sizeof(Match); }

 private:
  size_t keep_verified(std::span<Match> matches) const {
    VisibleRecords records(*block_->source, block_->view);
    size_t kept = 0;
    for (Match match : matches) {
      if constexpr (!std::is_same_v<LayerVerifier, Unverified>) {
        const auto [begin, end] = records.around(match.start);
        if (!verifier_.verify(match, {block_->view, begin, end, *block_->work})) continue;
      }
      if (!layer_.patterns.empty()) match.pattern = layer_.patterns[match.pattern];
      matches[kept++] = match;
    }
    block_->work->spend(cost::checked_key * static_cast<double>(matches.size()));
    return kept;
  }

  // Moved matches come in the order of their anchors. Each waits in a heap until no anchor after
  // `horizon` can give an earlier one, and only then meets the scan's boundary rule.
  void put_in_order(size_t first, uint64_t horizon, MatchBuffer& out) {
    for (const Match& match : out.matches().subspan(first)) {
      if (match.start - block_->owned.begin >= block_->owned.size()) continue;
      unsorted_.push_back(match);
      std::ranges::push_heap(unsorted_, starts_later);
    }
    out.truncate(first);
    SpanCheck check(block_->setup->rule_for_matches(layer_), *block_->source, block_->view);
    while (!unsorted_.empty() && unsorted_.front().start + traits_.furthest_anchor <= horizon) {
      if (check.allows(unsorted_.front())) *out.extend(1) = unsorted_.front();
      std::ranges::pop_heap(unsorted_, starts_later);
      unsorted_.pop_back();
    }
  }

  const Layer& layer_;
  const LayerVerifier& verifier_;
  const VerifierTraits traits_;
  LayerCursor keys_;
  const TextBlock* block_ = nullptr;
  TextBlock key_block_{};
  std::vector<Match> unsorted_;
};

}  // namespace

CursorPointer Layer::make_cursor() const {
  return std::visit(
      [this]<class Kind>(const Kind& kind) -> CursorPointer {
        return std::make_unique<VerifyingCursor<Kind>>(*this, kind);
      },
      verifier);
}

}  // namespace manymatch
