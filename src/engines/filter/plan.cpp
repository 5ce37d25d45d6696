#include "engines/filter/plan.hpp"

#include <cmath>
#include <limits>

#include "engines/cost_model.hpp"

namespace manymatch {
namespace {

constexpr std::array<uint32_t, 5> strides{1, 2, 4, 8, 16};

// From this length on a key allows every shape, so longer ones need not be told apart.
constexpr uint32_t long_key = max_window_width + strides.back() - 1;

constexpr size_t samples_per_length = 48;

// Past this a longer stride saves less time in a scan than its entries cost in building and memory.
constexpr size_t most_strided_entries = size_t{32} << 20;

// A word for each window lets 1 in 500 others through. Fewer still is worth 4 MiB, and no more.
constexpr double most_spare_bloom_words = 1 << 20;

constexpr size_t most_shuffled_keys = 512;

// The keys of one length.
class LengthClass {
 public:
  uint32_t length = 0;
  size_t keys = 0;
  std::vector<uint32_t> sample;

  // The bucket entries that these keys are expected to add for each byte of text.
  double leads(const KeyTable& table, TextModel& model, uint32_t width, uint32_t stride) {
    auto& by_stride = leads_by_width_[width];
    if (by_stride.empty()) {
      by_stride.resize(strides.size());
      model.count_windows(width);
      for (const uint32_t key : sample) {
        const WindowRates rates = model.rates(PaddedKey(table.spelling(key)), width);
        for (size_t i = 0; i < strides.size() && strides[i] <= rates.size; ++i) {
          by_stride[i] += rarest_run(rates, strides[i]).rate / static_cast<float>(strides[i]);
        }
      }
    }
    return by_stride[std::countr_zero(stride)] * keys / sample.size();
  }

 private:
  std::array<std::vector<double>, max_window_width + 1> leads_by_width_;
};

std::vector<LengthClass> classify_by_length(const KeyTable& keys) {
  std::vector<LengthClass> classes(long_key + 1);
  const auto class_of = [&](const Key& key) -> LengthClass& {
    return classes[std::min(key.length, long_key)];
  };
  for (const Key& key : keys.keys) ++class_of(key).keys;

  std::array<size_t, long_key + 1> credit{};
  for (uint32_t key = 0; key < keys.size(); ++key) {
    LengthClass& length_class = class_of(keys[key]);
    length_class.length = std::min(keys[key].length, long_key);
    size_t& earned = credit[length_class.length];
    if ((earned += samples_per_length) < length_class.keys) continue;
    earned -= length_class.keys;
    length_class.sample.push_back(key);
  }
  std::erase_if(classes, [](const LengthClass& length_class) { return length_class.keys == 0; });
  return classes;
}

// A fit to the exact rate for a bit in each byte of a word, from 0.1 to 10 windows a word.
double bloom_false_positives(double windows_per_word) {
  return std::min(1.0, 0.0004 * windows_per_word + 0.0015 * std::pow(windows_per_word, 2.2));
}

struct PricedGroup {
  GroupShape shape{};
  double probe_cost = 0;
  double total_cost = std::numeric_limits<double>::infinity();
};

class Planner {
 public:
  Planner(const KeyTable& keys, TextModel& model, Target target)
      : keys_(keys), model_(model), target_(target), classes_(classify_by_length(keys)) {}

  FilterPlan cheapest_plan() {
    // plans[n] is the cheapest for the n shortest classes.
    std::vector<FilterPlan> plans(classes_.size() + 1);
    for (size_t end = 1; end <= classes_.size(); ++end) {
      for (size_t begin = 0; begin < end; ++begin) {
        const PricedGroup group = cheapest_group(std::span(classes_).subspan(begin, end - begin));
        const double total_cost = plans[begin].total_cost + group.total_cost;
        if (begin > 0 && total_cost >= plans[end].total_cost) continue;
        plans[end] = {plans[begin].groups, plans[begin].probe_cost + group.probe_cost, total_cost};
        plans[end].groups.push_back(group.shape);
      }
    }
    return plans.back();
  }

 private:
  PricedGroup cheapest_group(std::span<LengthClass> classes) {
    size_t keys = 0;
    for (const LengthClass& length_class : classes) keys += length_class.keys;
    const uint32_t shortest = classes.front().length;
    const uint32_t longest = classes.back().length == long_key ? UINT32_MAX : classes.back().length;

    PricedGroup cheapest;
    const auto consider = [&](uint32_t width, uint32_t stride, uint32_t shuffles_per_byte) {
      double leads = 0;
      for (LengthClass& each : classes) leads += each.leads(keys_, model_, width, stride);
      const PricedGroup group =
          price({shortest, longest, width, stride, 0, shuffles_per_byte}, keys, leads);
      if (group.total_cost < cheapest.total_cost) cheapest = group;
    };
    for (const uint32_t stride : strides) {
      if (stride > shortest || (stride > 1 && keys * stride > most_strided_entries)) break;
      consider(std::min(shortest - stride + 1, max_window_width), stride, 0);
    }
    if (target_ != Target::scalar && keys <= most_shuffled_keys) {
      for (uint32_t width = 1; width <= std::min(shortest, max_shuffle_width); ++width) {
        consider(width, 1, 1);
        consider(width, 1, 2);
      }
    }
    return cheapest;
  }

  // Also chooses the size of the Bloom filter.
  PricedGroup price(GroupShape shape, size_t keys, double leads) const {
    const auto entries = static_cast<double>(keys * shape.stride);
    const double cache_misses = cost::table_read(entries * 4) + cost::table_read(entries * 8);
    const double per_candidate = cost::candidate + cache_misses;
    const double per_false_candidate = per_candidate + cost::bucket_entry;
    const double probes = 1.0 / shape.stride;

    PricedGroup group{shape};
    const auto fewest_bits = static_cast<uint32_t>(std::bit_width(keys * shape.stride / 16 + 63));
    for (uint32_t bits = fewest_bits; bits < std::min(fewest_bits + 8, 31U); ++bits) {
      const auto words = static_cast<double>(size_t{1} << bits);
      if (words > std::max(entries, most_spare_bloom_words)) break;
      const double probe_cost = probes * (cost::bloom_probe(target_) + cost::table_read(4 * words));
      const double total_cost =
          probe_cost + probes * bloom_false_positives(entries / words) * per_false_candidate;
      shape.bloom_index_bits = bits;
      if (total_cost < group.total_cost) group = {shape, probe_cost, total_cost};
    }
    if (shape.shuffles_per_byte > 0) {
      group.probe_cost = cost::shuffle_probe(target_, shape.width * shape.shuffles_per_byte);
      group.total_cost =
          group.probe_cost + shuffle_false_positives(keys, shape) * per_false_candidate;
    }
    group.total_cost += std::min(leads, probes) * per_candidate + leads * cost::bucket_entry;
    return group;
  }

  double shuffle_false_positives(size_t keys, const GroupShape& shape) const {
    // Text spreads unevenly over a table, so only about this share of its slots count.
    constexpr double evenness = 0.8;
    const uint32_t bits = target_ == Target::avx512_vbmi ? wide_shuffle_bits : narrow_shuffle_bits;
    const double piles = std::min<double>(keys, shuffle_piles);
    const auto pass_rate = [&](double values) {
      return 1 - std::pow(1 - 1 / std::min(values, evenness * (1 << bits)), keys / piles);
    };
    const double low = pass_rate(model_.alphabet_size());
    const double mixed = pass_rate(std::pow(model_.alphabet_size(), 1.5));
    const uint32_t mixes = (shape.shuffles_per_byte - 1) * (shape.width - 1);
    return std::min(1.0, piles * std::pow(low, shape.width) * std::pow(mixed, mixes));
  }

  const KeyTable& keys_;
  TextModel& model_;
  Target target_;
  std::vector<LengthClass> classes_;
};

}  // namespace

FilterPlan plan_filter(const KeyTable& keys, TextModel& model, Target target) {
  return Planner(keys, model, target).cheapest_plan();
}

}  // namespace manymatch
