#include "searchers/trained_plan.hpp"

#include <cmath>
#include <set>

#include "searchers/cost_model.hpp"
#include "searchers/filter/build.hpp"
#include "searchers/filter/key_survey.hpp"
#include "searchers/searcher_of.hpp"
#include "searchers/small_set/small_set.hpp"

namespace manymatch {
namespace {

// The counts are rough, and a plan that is not clearly better is not worth its memory.
constexpr double least_gain = 1.15;
// With more, a small set is slow to plan, and loses to a Teddy whose keys each have their own
// place.
constexpr size_t most_keys_with_shared_taps = 8;

// Runs searchers on the sample.
class Trial final : private HitSink {
 public:
  explicit Trial(const BuildContext& context)
      : context_(context),
        size_(static_cast<uint32_t>(context.options.sample.size())),
        text_(size_ + 2 * View::margin) {
    std::ranges::copy(context.options.sample, text_.begin() + View::margin);
  }

  // For a byte. It gives up past `most`.
  double cost_of(const Searcher& searcher, double most = HUGE_VAL) {
    const Block block{text_.data() + View::margin, size_, 0, size_, context_.target};
    WorkBudget budget(most * size_);
    ProbeChoice choice;
    hits_ = 0;
    searcher.find(0, {context_.keys, block, *this, budget, choice});
    const bool is_ordered = searcher.traits.reporting == Reporting::longest_in_order;
    const double hit_cost = is_ordered ? cost::ordered_hit : cost::unordered_hit;
    return searcher.fixed_cost(context_.target, choice) +
           (budget.spent() - budget.spared() + hit_cost * static_cast<double>(hits_)) / size_;
  }

 private:
  void add(std::span<const Hit> hits) override { hits_ += hits.size(); }

  const BuildContext& context_;
  uint32_t size_;
  std::vector<uint8_t> text_;
  size_t hits_ = 0;
};

struct TriedGroups {
  std::vector<FilterGroup> groups;
  double cost = 0;
};

// Where the keys may be divided by length: as the plain filter does, and before those that are long
// enough for any stride. Each is the length of a key, and the last is past them all.
std::vector<uint32_t> length_cuts(const KeyTable& keys, std::span<const FilterGroup> plain) {
  uint32_t shortest_long = keys.longest + 1;
  std::array<bool, long_key> is_a_length{};
  for (const Key& key : keys.keys) {
    if (key.length >= long_key) shortest_long = std::min(shortest_long, key.length);
    if (key.length < long_key) is_a_length[key.length] = true;
  }
  std::set<uint32_t> cuts{keys.shortest, shortest_long, keys.longest + 1};
  for (const FilterGroup& group : plain) {
    const uint32_t shortest = group.shape.shortest;
    if (shortest < long_key && is_a_length[shortest]) cuts.insert(shortest);
  }
  return {cuts.begin(), cuts.end()};
}

// The keys between any two cuts may go behind a trained Teddy, or stay in their plain group. The
// longest may also join a group of shorter ones, which saves a pass.
TriedGroups cheapest_groups(BuildContext& context, std::span<const FilterGroup> plain, Trial& trial,
                            double most_cost) {
  const std::vector<uint32_t> cuts = length_cuts(context.keys, plain);
  // best[n] covers the keys that are shorter than cuts[n].
  std::vector<TriedGroups> best(cuts.size(), {{}, most_cost});
  best[0].cost = 0;
  for (size_t end = 1; end < cuts.size(); ++end) {
    for (size_t begin = 0; begin < end; ++begin) {
      const auto room = [&] { return best[end].cost - best[begin].cost; };
      const auto consider = [&](const FilterGroup& group) {
        const double cost = trial.cost_of(*make_searcher(Filter{{group}}), room());
        if (cost >= room()) return;
        best[end] = {best[begin].groups, best[begin].cost + cost};
        best[end].groups.push_back(group);
      };
      if (room() <= 0) continue;
      const auto first =
          std::ranges::find(plain, std::min(cuts[begin], long_key),
                            [](const FilterGroup& group) { return group.shape.shortest; });
      const uint32_t longest =
          first == plain.end() ? 0 : std::min(first->shape.longest, context.keys.longest);
      if (longest >= cuts[end - 1] && longest < cuts[end]) {
        consider(*first);
      } else if (cuts[begin] >= long_key) {
        consider(build_strided_group(context, cuts[begin], UINT32_MAX, strides.back()));
      } else if (longest != 0 && end + 1 == cuts.size() && first->shape.stride > 1) {
        consider(build_strided_group(context, cuts[begin], UINT32_MAX, first->shape.stride));
      }
      const auto trained = build_trained_group(context, cuts[begin], cuts[end] - 1, room());
      if (trained) consider(*trained);
    }
  }
  return best.back();
}

// The plain filter's groups or, if those are anchored, the ones that it would have without anchors.
std::vector<FilterGroup> groups_by_length(BuildContext& context, const Searcher& plain,
                                          double most_cost) {
  const Filter* const filter = tables_of<Filter>(plain);
  if (filter == nullptr) return {};
  if (!filter->has_anchors()) return filter->groups;
  const FilterPlan plan = plan_filter(context.keys, context.model(), context.target);
  if (plan.total_cost >= most_cost) return {};
  return build_filter(context, plan).groups;
}

}  // namespace

TrainedPlan plan_from_sample(BuildContext& context, const Searcher& plain) {
  if (context.target == Target::scalar) return {};
  Trial trial(context);
  const double plain_cost = trial.cost_of(plain, cost::dfa_byte(0) * 4);
  TrainedPlan plan{nullptr, plain_cost};
  double least = plain_cost / least_gain;
  const auto consider = [&](SearcherPointer searcher) {
    const double cost = trial.cost_of(*searcher, least);
    if (cost >= least) return;
    least = cost;
    plan.searcher = std::move(searcher);
  };
  if (context.keys.size() <= most_keys_with_shared_taps) {
    if (const std::optional<Offer> offer = SmallSet::offer(context)) consider(offer->build());
  }
  // An estimate is only to keep what is hopeless from being built.
  if (const std::optional<AnchoredPlan> anchored = plan_anchors(context, 2 * least)) {
    consider(make_searcher(build_filter(context, *anchored)));
  }
  const std::vector<FilterGroup> groups = groups_by_length(context, plain, least);
  if (TriedGroups tried = cheapest_groups(context, groups, trial, least); !tried.groups.empty()) {
    order_groups(tried.groups, context.target);
    plan.searcher = make_searcher(Filter{std::move(tried.groups)});
  }
  return plan;
}

double planning_cost(size_t keys, uint64_t key_bytes) {
  return 3e5 + 4e3 * std::min<double>(keys, 4000) + 50 * static_cast<double>(key_bytes);
}

}  // namespace manymatch
