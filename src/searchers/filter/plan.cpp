#include "searchers/filter/plan.hpp"

#include <cmath>
#include <limits>
#include <optional>

#include "searchers/cost_model.hpp"

namespace manymatch {
namespace {

// An entry takes about 25 ns to build, which is spread over 700 MB of text.
constexpr double building_an_entry = 35e-9;

// A word for each window lets 1 in 500 others through. Fewer still is worth 4 MiB, and no more.
constexpr double most_spare_bloom_words = 1 << 20;

constexpr size_t most_teddy_keys = 512;

// The candidates of sparse sets are overestimated, which would have them split into more groups
// than pay. So in planning, each of Teddy's taps is charged this many operations more.
constexpr double tap_surcharge = 2;

// For the same reason, each group after the first is charged this much more for a byte.
constexpr double group_surcharge = 0.04;

// A trie is built on one thread, and takes more memory than bucket tables.
constexpr size_t most_trie_keys = size_t{4} << 20;

// A fit to the exact rate for a bit in each byte of a word, from 0.1 to 10 windows a word.
double bloom_false_positives(double windows_per_word) {
  const double crowding = windows_per_word * std::sqrt(std::sqrt(windows_per_word));
  return std::min(1.0, windows_per_word * (0.0004 + 0.0014 * crowding));
}

// For a byte of text, how many of the keys' windows are expected to be met, and how many of their
// cores.
struct Rates {
  double windows;
  double cores;
};

struct PricedGroup {
  GroupShape shape{};
  double probe_cost = 0;
  double total_cost = std::numeric_limits<double>::infinity();
};

FilterPlan with_group(FilterPlan plan, const PricedGroup& group) {
  plan.groups.push_back(group.shape);
  plan.probe_cost += group.probe_cost;
  plan.total_cost += group.total_cost;
  return plan;
}

size_t keys_in(std::span<const LengthClass> classes) {
  size_t keys = 0;
  for (const LengthClass& length_class : classes) keys += length_class.keys;
  return keys;
}

class Planner {
 public:
  Planner(const KeyTable& keys, TextModel& model, Target target, const PlanLimits& limits)
      : keys_(keys),
        model_(model),
        target_(target),
        limits_(limits),
        classes_(classify_by_length(keys, limits.takes)) {}

  FilterPlan cheapest_plan() {
    // plans[n] is the cheapest for the n shortest classes.
    std::vector<FilterPlan> plans(classes_.size() + 1);
    for (size_t end = 1; end <= classes_.size(); ++end) {
      FilterPlan& plan = plans[end];
      plan.total_cost = std::numeric_limits<double>::infinity();
      const auto consider = [&](size_t begin, const PricedGroup& group) {
        const double surcharge = begin > 0 ? group_surcharge : 0;
        if (plans[begin].total_cost + group.total_cost + surcharge >= plan.total_cost) return;
        plan = with_group(plans[begin], group);
        plan.total_cost += surcharge;
      };
      const auto classes_from = [&](size_t begin) {
        return std::span(classes_).subspan(begin, end - begin);
      };
      for (size_t begin = 0; begin < end; ++begin) {
        consider(begin, with_buckets(classes_from(begin)));
      }
      // A trie probes every position, so where buckets cost less than that it needs no pricing.
      for (size_t begin = 0; begin < end; ++begin) {
        if (plans[begin].total_cost + cost::bloom_window(target_, 0, true) >= plan.total_cost)
          continue;
        consider(begin, with_trie(classes_from(begin)));
      }
    }
    return plans.back();
  }

 private:
  PricedGroup with_buckets(std::span<LengthClass> classes) {
    const size_t keys = keys_in(classes);
    const uint32_t shortest = classes.front().length;
    const uint32_t longest = classes.back().length == long_key ? UINT32_MAX : classes.back().length;

    PricedGroup cheapest;
    const auto leads_of = [&](uint32_t width, uint32_t stride) {
      double leads = 0;
      for (LengthClass& each : classes) leads += each.leads(keys_, model_, width, stride);
      return leads;
    };
    const auto consider = [&](uint32_t width, uint32_t stride, uint32_t shuffles_per_byte) {
      const GroupShape shape{shortest, longest, width, stride, 0, shuffles_per_byte};
      if (shuffles_per_byte > 0 && shape.teddy().cost(target_) >= cheapest.total_cost) return;
      const Rates rates{leads_of(width, stride),
                        pairs(shape) ? leads_of(width - stride, stride) : 0};
      const PricedGroup group = price_buckets(shape, keys, rates);
      if (group.total_cost < cheapest.total_cost) cheapest = group;
    };
    // The longest first, which may cost less than a shorter one's probe alone.
    for (uint32_t stride = strides.back(); stride > 0; stride /= 2) {
      if (stride > shortest || (stride > 1 && keys * stride > most_strided_entries)) continue;
      if (cost::bloom_window(target_, 0, true) / stride >= cheapest.total_cost) break;
      consider(std::min(shortest - stride + 1, max_window_width), stride, 0);
    }
    if (target_ != Target::scalar && keys <= most_teddy_keys) {
      for (uint32_t width = 1; width <= std::min(shortest, TeddyShape::most_taps); ++width) {
        if (TeddyShape{TeddyGrade::low, static_cast<uint8_t>(width)}.has_kernel())
          consider(width, 1, 1);
        consider(width, 1, 2);
      }
    }
    return cheapest;
  }

  PricedGroup price_buckets(const GroupShape& shape, size_t keys, Rates rates) const {
    const auto entries = static_cast<double>(keys * shape.stride);
    const double cache_misses = cost::table_read(entries * 4) + cost::table_read(entries * 8);
    const double per_candidate = cost::candidate + cache_misses;
    const double per_false_candidate = per_candidate + cost::bucket_entry;

    PricedGroup group = shape.shuffles_per_byte > 0
                            ? with_teddy(shape, keys, per_false_candidate)
                            : cheapest_bloom(shape, keys * shape.stride, rates,
                                             per_false_candidate + cost::cold_bucket);
    group.total_cost += std::min(rates.windows, 1.0 / shape.stride) * per_candidate +
                        rates.windows * cost::bucket_entry + entries * building_an_entry;
    return group;
  }

  // Costs infinity where a trie does not suit. Without vectors it is no faster than buckets.
  PricedGroup with_trie(std::span<const LengthClass> classes) {
    const size_t keys = keys_in(classes);
    const uint32_t shortest = classes.front().length;
    const uint32_t longest = classes.back().length;
    if (target_ == Target::scalar || limits_.takes || longest == long_key || keys > most_trie_keys)
      return {};
    if (!prefixes_) prefixes_ = survey_prefixes(keys_, model_);
    const PrefixesByWidth& prefixes = *prefixes_;

    // A candidate takes a step, and one more for each further edge's worth of bytes that agree.
    constexpr double usual_edge_width = TrieEdge::max_width / 2.0;
    const uint32_t width = std::min(shortest, max_window_width);
    double steps = prefixes[width].rate;
    for (uint32_t depth = shortest; depth < longest; ++depth) {
      steps += prefixes[std::min(depth, max_window_width)].rate / usual_edge_width;
    }
    const GroupShape shape{
        .shortest = shortest, .longest = longest, .width = width, .stride = 1, .walks_trie = 1};
    const size_t windows = std::min(keys, static_cast<size_t>(prefixes[width].count));
    PricedGroup group = cheapest_bloom(
        shape, windows, {prefixes[width].rate, prefixes[width - 1].rate}, cost::trie_step);
    group.total_cost += steps * cost::trie_step;
    return group;
  }

  bool pairs(const GroupShape& shape) const {
    return limits_.may_pair && target_ != Target::scalar && shape.shuffles_per_byte == 0 &&
           shape.may_be_paired();
  }

  // The total is that of the probe and its false candidates.
  PricedGroup cheapest_bloom(GroupShape shape, size_t windows, Rates rates,
                             double per_false_candidate) const {
    const double probes = 1.0 / shape.stride;
    PricedGroup group{shape};
    for (shape.is_paired = 0; shape.is_paired <= uint32_t{pairs(shape)}; ++shape.is_paired) {
      const size_t entries = windows << shape.is_paired;
      // Where text has a key's core, each other byte of the window agrees by chance one time in
      // four.
      const double sharing_a_core =
          shape.is_paired ? std::max(rates.cores - rates.windows, 0.0) / (1 << 2 * shape.stride)
                          : 0;
      const auto fewest_bits = static_cast<uint32_t>(std::bit_width(entries / 16 + 63));
      for (uint32_t bits = fewest_bits; bits < std::min(fewest_bits + 8, 31U); ++bits) {
        const auto words = static_cast<double>(size_t{1} << bits);
        if (words > std::max<double>(entries, most_spare_bloom_words)) break;
        const double probe_cost = probes * cost::bloom_window(target_, 4 * words, shape.is_paired);
        const double false_candidates =
            probes * bloom_false_positives(entries / words) + sharing_a_core;
        const double total_cost = probe_cost + false_candidates * per_false_candidate;
        shape.bloom_index_bits = bits;
        if (total_cost < group.total_cost) group = {shape, probe_cost, total_cost};
      }
    }
    return group;
  }

  // As cheapest_bloom().
  PricedGroup with_teddy(GroupShape shape, size_t keys, double per_false_candidate) const {
    shape.bloom_index_bits = std::bit_width(4 * keys + 255);
    const double probe_cost = shape.teddy().cost(target_);
    const double surcharge =
        cost::teddy_probe(target_, tap_surcharge * shape.width) - cost::reading;
    return {shape, probe_cost,
            probe_cost + surcharge + teddy_false_positives(keys, shape) * per_false_candidate};
  }

  double teddy_false_positives(size_t keys, const GroupShape& shape) const {
    // Text spreads unevenly over a table, so only about this share of its slots count.
    constexpr double evenness = 0.8;
    const double buckets = std::min<double>(keys, TeddyShape::buckets_per_bank);
    // As logarithms, since they are multiplied over the taps.
    const auto passing = [&](double values) {
      const double slots = std::min(values, evenness * (1 << shuffle_bits(target_)));
      return std::log(1 - std::pow(1 - 1 / slots, keys / buckets));
    };
    const double letters = model_.alphabet_size();
    const double by_means =
        shape.shuffles_per_byte > 1 ? (shape.width - 1) * passing(letters * std::sqrt(letters)) : 0;
    return std::min(1.0, buckets * std::exp(shape.width * passing(letters) + by_means));
  }

  const KeyTable& keys_;
  TextModel& model_;
  Target target_;
  const PlanLimits& limits_;
  std::vector<LengthClass> classes_;
  std::optional<PrefixesByWidth> prefixes_;
};

}  // namespace

FilterPlan plan_filter(const KeyTable& keys, TextModel& model, Target target,
                       const PlanLimits& limits) {
  return Planner(keys, model, target, limits).cheapest_plan();
}

}  // namespace manymatch
