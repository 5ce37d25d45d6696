#include "finders/layer_cursor.hpp"

#include <cmath>

#include "checks/start_sieve.hpp"
#include "finders/resolver.hpp"

namespace manymatch {

LayerCursor::LayerCursor(const Layer& layer)
    : layer_(layer), searcher_(*layer.searcher), changes_text_(layer.transform.changes_text()) {}

void LayerCursor::follow_rules_of(const ScanSetup& setup) {
  // A key that is only an anchor may lie anywhere.
  rule_ = traits_of(layer_.verifier).moves_matches ? &BoundaryRule::anywhere()
                                                   : &setup.rule_for_matches(layer_);
  checks_ends_ = !EndCheck(*rule_, layer_.transform).allows_all();
  shortcuts_.forget();
  setup_serial_ = setup.serial;
}

Block LayerCursor::transformed_text() {
  const auto& [setup, source, work, yield, owned, view] = *open_;
  if (layer_.transform.normalizes()) {
    normalized_.fill(layer_.transform.normalizer, *source, view, owned, layer_.keys.longest,
                     setup->target);
    // Where nothing is dropped but white space, the byte before a word is as it was.
    const ByteSet* const never_after = rule_->never_after();
    const bool can_sieve = never_after != nullptr && !never_after->contains(' ') &&
                           !source->has_records() &&
                           !layer_.transform.normalizer.steps.punctuation &&
                           is_ascii({reinterpret_cast<const char*>(view.text), view.size});
    return {normalized_.text(),       normalized_.size(), 0,
            normalized_.owned_size(), setup->target,      can_sieve ? never_after : nullptr};
  }
  layer_.transform.apply(view, *source, setup->target, folded_);
  const bool can_sieve = !source->has_records() && folded_.keeps_offsets();
  return {folded_.text(),
          folded_.size(),
          folded_.transformed_offset(owned.begin - view.origin),
          folded_.transformed_offset(owned.end - view.origin),
          setup->target,
          can_sieve ? rule_->never_after() : nullptr};
}

[[gnu::always_inline]] inline void LayerCursor::prepare(const TextBlock& block) {
  const auto& [setup, source, work, yield, owned, view] = block;
  if (setup->serial != setup_serial_) follow_rules_of(*setup);
  open_ = &block;
  is_pruned_ = false;
  if (changes_text_ || checks_ends_ || source->has_records()) {
    block_ = transformed_text();
  } else {
    block_ = {view.text, view.size, static_cast<uint32_t>(owned.begin - view.origin),
              static_cast<uint32_t>(owned.end - view.origin), setup->target};
  }
  if (setup->skips_rest_of_line && !source->has_records()) {
    block_.one_hit_between = setup->options.lines.terminator;
  }
  start_hits_for(searcher_);
}

// The fallback reads margins, and finds hits in any order.
const Searcher& LayerCursor::ready_for_fallback() {
  const Searcher& fallback = layer_.guard.fallback(layer_.keys);
  if (searcher_.traits.reporting == Reporting::longest_in_order) hits_.start(block_.end, false);
  if (!has_margins()) {
    uint8_t* const copy = with_margins_.at_least(block_.size + 2 * View::margin) + View::margin;
    block_.text = static_cast<uint8_t*>(std::memcpy(copy, block_.text, block_.size));
  }
  return fallback;
}

// Calls search(searcher, part, budget, choice), and again with the fallback if that is flooded.
template <class Search>
[[gnu::always_inline]] inline void LayerCursor::search_plainly(unsigned part,
                                                               const Search& search) {
  WorkBudget& unlimited = *open_->work;
  if (searcher_.traits.is_linear) return search(searcher_, part, unlimited, choice_);
  if (!floods_.expects_flood()) {
    const WorkBudget budget = layer_.guard.try_search(
        layer_.keys, block_,
        [&](WorkBudget& allowed) { search(searcher_, part, allowed, choice_); });
    unlimited.spend(budget.spent());
    unlimited.credit(budget.spared());
    floods_.record(budget.is_exhausted());
    if (!budget.is_exhausted()) return;
  }
  const Searcher& fallback = ready_for_fallback();
  for (unsigned each = 0; each < fallback.parts; ++each) search(fallback, each, unlimited, choice_);
}

// The trained searcher may cost a block what the plain one last did. That takes over where it costs
// more, and now and then in any case, since the text may have come to suit it.
template <class Search>
void LayerCursor::search_as_planned(const TrainedPlan& plan, const Search& search) {
  constexpr uint32_t blocks_between_comparisons = 32;
  const Searcher& trained = *plan.searcher;
  WorkBudget& work = *open_->work;
  const double size = block_.end - block_.begin;
  if (trained.traits.reads_margins && !has_margins()) return search_plainly(0, search);
  if (++planned_blocks_ % blocks_between_comparisons != 0 && !misfits_.expects_flood()) {
    const double spare_cost =
        plain_cost_.value_or(plan.plain_cost) - trained.fixed_cost(block_.target, trained_choice_);
    WorkBudget budget(spare_cost * size);
    start_hits_for(trained);
    search(trained, 0, budget, trained_choice_);
    work.spend(budget.spent());
    misfits_.record(budget.is_exhausted());
    if (!budget.is_exhausted()) return;
    start_hits_for(searcher_);
  }
  const double before = work.spent() - work.spared();
  search_plainly(0, search);
  plain_cost_ =
      searcher_.fixed_cost(block_.target, choice_) + (work.spent() - work.spared() - before) / size;
}

template <class Search>
[[gnu::always_inline]] inline void LayerCursor::search_guarded(unsigned part,
                                                               const Search& search) {
  const bool is_long = block_.end - block_.begin >= Replanner::least_block_bytes;
  const TrainedPlan* const plan = is_long ? layer_.replanner.plan() : nullptr;
  plan != nullptr ? search_as_planned(*plan, search) : search_plainly(part, search);
}

// What a searcher reported before it gave up is true, and does no harm reported twice.
[[gnu::always_inline]] inline void LayerCursor::search(unsigned part) {
  StartSieve sieve(block_, hits_);
  HitSink& sink = block_.never_after != nullptr ? static_cast<HitSink&>(sieve) : hits_;
  search_guarded(part, [&](const Searcher& searcher, unsigned its_part, WorkBudget& budget,
                           ProbeChoice& choice) {
    searcher.find(its_part, {layer_.keys, block_, sink, budget, choice});
  });
}

bool LayerCursor::opens_pruned(const TextBlock& block) {
  const Layer* const layer = layer_.pruner.pruned();
  if (layer == nullptr || !block.setup->may_prune(layer_)) return false;
  if (layer->searcher->traits.reads_margins && !block.view.has_margins) return false;
  if (!pruned_) pruned_ = std::make_unique<LayerCursor>(*layer);
  pruned_->open(block);
  return true;
}

void LayerCursor::open(const TextBlock& block) {
  is_pruned_ = block.yield == Yield::first && opens_pruned(block);
  if (is_pruned_) return;
  prepare(block);
  for (unsigned part = 0; part < searcher_.parts && layer_.keys.size() > 0; ++part) search(part);
  queued_ = hits_.drain();
}

uint64_t LayerCursor::count_part(const TextBlock& block, unsigned part) {
  prepare(block);
  uint64_t total = 0;
  search_guarded(part, [&](const Searcher& searcher, unsigned its_part, WorkBudget& budget,
                           ProbeChoice& choice) {
    const uint64_t count = searcher.count(its_part, {layer_.keys, block_, hits_, budget, choice});
    if (!budget.is_exhausted()) total += count;
  });
  return total;
}

std::span<const Hit> LayerCursor::search_part(const TextBlock& block, unsigned part) {
  prepare(block);
  search(part);
  return hits_.drain();
}

void LayerCursor::join_parts(std::span<const std::vector<Hit>> hits_of_parts) {
  for (const std::vector<Hit>& hits : hits_of_parts) hits_.add(hits);
  queued_ = hits_.drain();
}

bool LayerCursor::next(size_t limit, MatchBuffer& out) {
  if (is_pruned_) return pruned_->next(limit, out);
  if (queued_.empty()) return false;
  if (checks_ends_ || open_->source->has_records() || !folded_.keeps_offsets()) {
    resolve_with_checks(limit, out);
  } else {
    queued_ = resolve_unchecked(queued_, layer_.keys, open_->view.origin, open_->yield, limit, out);
  }
  return !queued_.empty();
}

void LayerCursor::resolve_with_checks(size_t limit, MatchBuffer& out) {
  const PieceMap* const pieces = layer_.transform.normalizes() ? &normalized_.map() : nullptr;
  HitChecker checker(layer_.keys, layer_.transform, *rule_,
                     {*open_->source, open_->view, folded_, pieces}, shortcuts_);
  queued_ = resolve_checked(queued_, layer_.keys, checker, open_->yield, limit, out);
  open_->work->spend(cost::checked_key * static_cast<double>(checker.steps()));
}

}  // namespace manymatch
