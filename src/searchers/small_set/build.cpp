// Chooses the taps, and the shapes of Teddy that are worth having.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "searchers/cost_model.hpp"
#include "searchers/searcher_of.hpp"
#include "searchers/small_set/small_set.hpp"

namespace manymatch {
namespace {

using Offsets = std::vector<uint8_t>;

// How often text is expected to have each key's byte at this offset. A byte that many keys have in
// one place, like the slashes of URLs, will also be common in the text that they are sought in.
std::vector<double> rates_at(const TeddyOrder& order, uint32_t offset) {
  constexpr double resemblance = 0.25;
  std::array<uint32_t, 256> sharers{};
  for (const std::string_view key : order.windows) {
    if (offset < key.size()) ++sharers[static_cast<uint8_t>(key[offset])];
  }
  std::vector<double> rates(order.windows.size(), 1);
  for (size_t key = 0; key < rates.size(); ++key) {
    if (offset >= order.windows[key].size()) continue;
    const auto byte = static_cast<uint8_t>(order.windows[key][offset]);
    rates[key] = order.frequencies[byte] + resemblance * (sharers[byte] - 1) / rates.size();
  }
  return rates;
}

// The most telling first, given those before it.
Offsets rank_offsets(const TeddyOrder& order, uint32_t longest) {
  // A byte says much about the next, so a tap beside another rejects less.
  constexpr double beside_another = 1.5;
  std::vector<std::vector<double>> rates;
  for (uint32_t offset = 0; offset < std::min(longest, TeddyShape::last_offset + 1); ++offset) {
    rates.push_back(rates_at(order, offset));
  }
  std::vector<double> passing(order.windows.size(), 1);
  Offsets ranked;
  const auto is_taken = [&](uint32_t offset) { return std::ranges::count(ranked, offset) > 0; };
  while (ranked.size() < std::min<size_t>(rates.size(), TeddyShape::most_taps)) {
    std::pair<double, uint32_t> best{HUGE_VAL, 0};
    for (uint32_t offset = 0; offset < rates.size(); ++offset) {
      if (is_taken(offset)) continue;
      double rate = std::inner_product(passing.begin(), passing.end(), rates[offset].begin(), 0.0);
      if (passing.size() == 1 && (is_taken(offset - 1) || is_taken(offset + 1)))
        rate *= beside_another;
      best = std::min(best, {rate, offset});
    }
    ranked.push_back(best.second);
    std::ranges::transform(passing, rates[best.second], passing.begin(), std::multiplies());
  }
  return ranked;
}

// The cheapest first.
std::vector<TeddyShape> possible_shapes(size_t keys, const Offsets& ranked, Target target) {
  using enum TeddyGrade;
  std::vector<TeddyShape> shapes;
  for (const TeddyGrade grade : {equal, low, low_and_high, low_and_mean}) {
    if ((grade == equal) != (keys == 1)) continue;
    for (uint8_t banks = 1; banks == 1 || keys > banks / 2 * TeddyShape::buckets_per_bank;
         banks *= 2) {
      for (uint8_t taps = 1; taps <= ranked.size() && banks <= TeddyShape::most_banks; ++taps) {
        TeddyShape shape{grade, taps, banks};
        std::ranges::partial_sort_copy(std::span(ranked).first(taps),
                                       std::span(shape.offsets).first(taps));
        // Two banks of low bits suit only keys that each have their own place.
        if (shape.has_kernel() && (grade != low || banks == 1)) shapes.push_back(shape);
      }
    }
  }
  std::ranges::stable_sort(shapes, {}, [&](const TeddyShape& shape) { return shape.cost(target); });
  return shapes;
}

struct PricedProbe {
  Teddy teddy;
  double false_rate;
  double cost;
  double waste;  // What false candidates are expected to add.

  double total() const { return cost + waste; }
};

// The estimates are rough, so a set keeps whatever would be the best if text had so many times more
// false candidates, or fewer.
constexpr double most_underestimate = 30;
constexpr double most_overestimate = 10;

// What a false candidate costs depends on the levels of perfect hashes.
PricedProbe build_probe(const TeddyOrder& order, const TeddyShape& shape, size_t levels) {
  const BuiltTeddy built = build_teddy(order, shape);
  return {built.teddy, built.false_rate, shape.cost(order.target, built.teddy.is_ascii),
          cost::hashed_candidates(built.false_rate, 1, levels)};
}

std::vector<PricedProbe> build_until_strict_enough(const TeddyOrder& order,
                                                   std::span<const TeddyShape> shapes,
                                                   size_t levels) {
  std::vector<PricedProbe> probes;
  double best_at_worst = HUGE_VAL;
  for (const TeddyShape& shape : shapes) {
    // One key's few shapes cost nothing to keep, and its bytes may be what the text is made of.
    if (shape.cost(order.target) >= best_at_worst && shape.grade != TeddyGrade::equal) break;
    const PricedProbe& probe = probes.emplace_back(build_probe(order, shape, levels));
    best_at_worst = std::min(best_at_worst, probe.cost + most_underestimate * probe.waste);
  }
  return probes;
}

constexpr uint32_t measured_taps = 4;

// Building every shape for dozens of keys takes milliseconds, and a long text gets a plan of its
// own anyway. So each grade and number of banks is built with one number of taps. Every tap lets
// about the same share through, which tells what other numbers are worth building.
std::vector<PricedProbe> build_likeliest(const TeddyOrder& order,
                                         std::span<const TeddyShape> shapes, size_t levels) {
  std::vector<PricedProbe> probes;
  std::vector<std::pair<const TeddyShape*, double>> expected_waste;
  for (const TeddyShape& measured : shapes) {
    if (measured.taps != measured_taps) continue;
    const double buckets = measured.banks * TeddyShape::buckets_per_bank;
    const double by_bucket =
        probes.emplace_back(build_probe(order, measured, levels)).false_rate / buckets;
    for (const TeddyShape& shape : shapes) {
      if (shape.grade != measured.grade || shape.banks != measured.banks) continue;
      const double rate = buckets * std::pow(by_bucket, shape.taps / double{measured_taps});
      expected_waste.emplace_back(&shape, cost::hashed_candidates(std::min(rate, 1.0), 1, levels));
    }
  }
  const TeddyShape* last_built = nullptr;
  for (const double error :
       {1 / most_overestimate, 1.0, std::sqrt(most_underestimate), most_underestimate}) {
    const auto total = [&](const auto& each) {
      return each.first->cost(order.target) + error * each.second;
    };
    const TeddyShape* const best = std::ranges::min(expected_waste, {}, total).first;
    if (std::exchange(last_built, best) != best && best->taps != measured_taps) {
      probes.push_back(build_probe(order, *best, levels));
    }
  }
  return probes;
}

// The one that is best by the estimates comes first.
std::vector<PricedProbe> promising_probes(const TeddyOrder& order, uint32_t longest,
                                          size_t levels) {
  const size_t keys = order.windows.size();
  const std::vector<TeddyShape> shapes =
      possible_shapes(keys, rank_offsets(order, longest), order.target);
  const bool has_many_shapes = keys > 2 * TeddyShape::buckets_per_bank && longest > measured_taps;
  std::vector<PricedProbe> probes = has_many_shapes
                                        ? build_likeliest(order, shapes, levels)
                                        : build_until_strict_enough(order, shapes, levels);
  const double best = std::ranges::min(probes, {}, &PricedProbe::total).total();
  std::erase_if(probes, [&](const PricedProbe& probe) {
    return probe.cost + probe.waste / most_overestimate > best && probe.waste > best;
  });
  std::ranges::stable_sort(probes, {}, &PricedProbe::total);
  probes.resize(std::min(probes.size(), ProbeChoice::most_probes));
  return probes;
}

}  // namespace

std::optional<Offer> SmallSet::offer(BuildContext& context) {
  const KeyTable& keys = context.keys;
  if (context.target == Target::scalar) return std::nullopt;
  const std::optional<KeyHashes> hashes = KeyHashes::build(keys);
  if (!hashes) return std::nullopt;

  std::vector<std::string_view> spellings(keys.size());
  for (uint32_t key = 0; key < keys.size(); ++key) spellings[key] = keys.spelling(key);
  const std::vector<PricedProbe> priced = promising_probes(
      {spellings, keys.ignores_ascii_case, context.model().frequencies(), context.target},
      keys.longest, hashes->levels.size());

  const Buffer<Teddy> probes(priced.size());
  const Buffer<float> costs(priced.size());
  std::ranges::transform(priced, probes.begin(), &PricedProbe::teddy);
  std::ranges::transform(priced, costs.begin(), &PricedProbe::cost);
  // Taps are the same for all keys, so they meet the common starts of words that a model of single
  // bytes cannot see. With a hundred words, that doubles the false candidates.
  return Offer{priced.front().cost + 2 * priced.front().waste, 0,
               [set = SmallSet{probes, costs, *hashes}] { return make_searcher(set); }};
}

template SearcherKind kind_of<SmallSet>();

}  // namespace manymatch
