// Costs are in one thread's instructions, of which an H100 runs about 15 trillion a second. Those
// of a probe are counted in the compiled kernel. The others are estimates, not yet tuned on a GPU.
#include "cuda/filter_plan.hpp"

#include <cmath>
#include <limits>

#include "cuda/launch_plan.hpp"
#include "searchers/filter/key_survey.hpp"
#include "searchers/filter/plan.hpp"

namespace manymatch::cuda {
namespace {

constexpr double reading_cost = 5;  // For a byte, at 3 TB/s. Probing overlaps it.
constexpr double loop_cost = 2;     // For a byte: loads, bounds and the ballot.
constexpr double probe_cost = 28;
constexpr double window_quarter_cost = 2.5;
constexpr double global_probe_cost = 90;  // More, for a random read from the second-level cache.
// For a byte, of each word that every block copies to shared memory before it starts on its share.
constexpr double shared_word_cost = 8.0 / (256 << 10);
constexpr double candidate_cost = 400;  // Queueing it, and two dependent reads.
constexpr double bucket_entry_cost = 150;

constexpr uint32_t least_bloom_bits = 6;
constexpr uint32_t most_bloom_bits = 22;  // 16 MiB stay in the second-level cache.

// A window passes if each of its four bits is among those that the word's windows have set. Their
// number has a Poisson distribution.
double false_pass_rate(double windows_per_word) {
  constexpr std::array signed_binomials{1.0, -4.0, 6.0, -4.0, 1.0};
  double rate = 0;
  for (size_t clear = 0; clear < signed_binomials.size(); ++clear) {
    rate += signed_binomials[clear] * std::exp(windows_per_word * (std::pow(7.0 / 8, clear) - 1));
  }
  return rate;
}

struct Priced {
  std::vector<GroupShape> groups;
  double cost = std::numeric_limits<double>::infinity();  // For a byte of text.
};

// One group with buckets, for all these keys.
Priced cheapest_group(BuildContext& context, std::span<LengthClass> classes) {
  const uint32_t shortest = classes.front().length;
  const uint32_t longest = classes.back().length == long_key ? UINT32_MAX : classes.back().length;
  size_t keys = 0;
  for (const LengthClass& each : classes) keys += each.keys;

  Priced cheapest;
  for (const uint32_t stride : strides) {
    if (stride > shortest || (stride > 1 && keys * stride > most_strided_entries)) break;
    GroupShape shape{shortest, longest, std::min(shortest - stride + 1, max_window_width), stride};
    double leads = 0;
    for (LengthClass& each : classes) {
      leads += each.leads(context.keys, context.model(), shape.width, stride);
    }
    const double verifying =
        std::min(leads, 1.0 / stride) * candidate_cost + leads * bucket_entry_cost;
    const uint32_t shared_bits = most_shared_bloom_bits(shape);
    for (uint32_t bits = least_bloom_bits; bits <= most_bloom_bits; ++bits) {
      const double words = std::exp2(bits);
      const bool is_shared = bits <= shared_bits;
      const double probe = probe_cost + window_quarter_cost * ceil_div(shape.width, 4) +
                           (is_shared ? 0 : global_probe_cost) +
                           false_pass_rate(keys * stride / words) * candidate_cost;
      const double cost = std::max(reading_cost, loop_cost + probe / stride + verifying) +
                          (is_shared ? words * shared_word_cost : 0);
      shape.bloom_index_bits = bits;
      if (cost < cheapest.cost) cheapest = {{shape}, cost};
    }
  }
  return cheapest;
}

// Splits the classes into the runs of lengths whose groups cost the least in all.
std::vector<GroupShape> cheapest_groups(BuildContext& context, std::span<LengthClass> classes) {
  std::vector<Priced> by_end(classes.size() + 1);
  by_end[0].cost = 0;
  for (size_t end = 1; end <= classes.size(); ++end) {
    for (size_t begin = 0; begin < end; ++begin) {
      const Priced last = cheapest_group(context, classes.subspan(begin, end - begin));
      if (by_end[begin].cost + last.cost >= by_end[end].cost) continue;
      by_end[end] = {by_end[begin].groups, by_end[begin].cost + last.cost};
      by_end[end].groups.push_back(last.groups.front());
    }
  }
  return by_end.back().groups;
}

}  // namespace

// Keys that match often enough for the CPU to give them a trie keep it, and the rest are planned.
std::vector<GroupShape> plan_filter_for_gpu(BuildContext& context) {
  std::vector<LengthClass> classes = classify_by_length(context.keys);
  std::vector<GroupShape> groups;
  auto unplanned = classes.begin();
  const auto plan_up_to = [&](auto end) {
    std::ranges::copy(cheapest_groups(context, {unplanned, end}), std::back_inserter(groups));
  };
  for (const GroupShape& shape :
       plan_filter(context.keys, context.model(), context.target, {.may_pair = false}).groups) {
    if (shape.walks_trie == 0) continue;
    plan_up_to(std::ranges::lower_bound(classes, shape.shortest, {}, &LengthClass::length));
    groups.push_back(shape);
    unplanned = std::ranges::upper_bound(classes, shape.longest, {}, &LengthClass::length);
  }
  plan_up_to(classes.end());
  return groups;
}

}  // namespace manymatch::cuda
