#include "searchers/filter/build.hpp"

#include <bitset>
#include <numeric>

#include "searchers/bucket_table_builder.hpp"
#include "searchers/cost_model.hpp"
#include "searchers/filter/bloom.hpp"
#include "searchers/searcher_of.hpp"
#include "searchers/teddy/trainer.hpp"
#include "support/stop.hpp"
#include "support/threads.hpp"

namespace manymatch {
namespace {

// Fewer keys than this are built faster than a thread starts.
constexpr size_t keys_per_task = 8192;

// If all of a set's windows together are this rare in text, rarer ones would gain nothing.
constexpr float negligible_rate = 1e-3;

uint32_t span_of(const GroupShape& shape) { return shape.width + shape.stride - 1; }

using ByLength = std::array<bool, PaddedKey::max_size + 1>;

// Choosing windows is a quarter of the work of building a large set. It is wasted on keys that are
// alike throughout, as hashes are. So for each common length, a sample tells whether it
// would spare the scan much beside the Bloom filter's own false candidates.
ByLength lengths_not_worth_choosing(std::span<const Member> members, const GroupShape& shape,
                                    const TextModel& model) {
  constexpr size_t keys_per_sample = 64;
  constexpr size_t least_samples = 512;
  constexpr double negligible_gain = 3e-3;
  ByLength is_skipped{};
  if (members.size() < keys_per_sample * least_samples) return is_skipped;
  std::array<size_t, PaddedKey::max_size + 1> samples{};
  std::array<double, PaddedKey::max_size + 1> gains{};
  for (size_t at = 0; at < members.size(); at += keys_per_sample) {
    // A list may take turns among its kinds of entry.
    const Member& member =
        members[std::min(at + at / keys_per_sample % keys_per_sample, members.size() - 1)];
    const WindowRates rates = model.rates(member.padded(), shape.width);
    const float* const middle = &rates.at[(member.usable_size - span_of(shape)) / 2];
    gains[member.usable_size] +=
        std::accumulate(middle, middle + shape.stride, 0.0) - rarest_run(rates, shape.stride).rate;
    ++samples[member.usable_size];
  }
  for (size_t length = 0; length < samples.size(); ++length) {
    is_skipped[length] = samples[length] >= least_samples &&
                         gains[length] * keys_per_sample / shape.stride < negligible_gain;
  }
  return is_skipped;
}

void choose_windows(std::span<Member> members, const GroupShape& shape, const TextModel& model,
                    const ByLength& takes_middle, float rare_enough) {
  const uint32_t span = span_of(shape);
  for (Member& member : members) {
    member.first_offset = (member.usable_size - span) / 2;
    if (member.usable_size == span || takes_middle[member.usable_size]) continue;
    if (member.usable_size > 2 * span) {
      const PaddedKey middle({member.bytes + member.first_offset, span}, member.is_padded);
      if (rarest_run(model.rates(middle, shape.width), shape.stride).rate < rare_enough) continue;
    }
    member.first_offset =
        rarest_run(model.rates(member.padded(), shape.width), shape.stride).offset;
  }
}

Buffer<uint32_t> build_bloom(const ChosenWindows& windows, const GroupShape& shape,
                             const WindowMask& mask) {
  Buffer<uint32_t> words(size_t{1} << shape.bloom_index_bits);
  std::vector<std::pair<uint32_t*, uint32_t>> prefetched;
  const auto enter = [&](const uint8_t* hashed, uint32_t edge) {
    const uint32_t hash = bloom::hash(hashed, mask);
    prefetched.emplace_back(&words[bloom::word_index(hash, shape.bloom_index_bits)],
                            bloom::word_bits(hash, edge));
    prefetch(prefetched.back().first);
  };
  for (const Member& member : windows.members) {
    const PaddedKey padded = member.padded();
    throw_if_stopped(&member - windows.members.data());
    for (uint32_t run = 0; run < windows.per_key; ++run) {
      const uint8_t* const window = padded.data() + member.first_offset + run;
      if (shape.is_paired) {
        enter(window + shape.stride, load<uint32_t>(window));
        enter(window, load<uint32_t>(window + shape.width - bloom::edge_width));
      } else {
        enter(window, 0);
      }
    }
    if (prefetched.size() < 256 && &member != &windows.members.back()) continue;
    for (const auto& [word, bits] : prefetched) *word |= bits;
    prefetched.clear();
  }
  return words;
}

NibbleSet alphabet_of(const ChosenWindows& windows) {
  std::array<bool, 256> is_used{};
  for (const Member& member : windows.members) {
    const std::string_view bytes(member.bytes + member.first_offset,
                                 windows.width + windows.per_key - 1);
    for (const uint8_t byte : bytes) is_used[byte] = true;
  }
  ByteSet used;
  for (size_t byte = 0; byte < is_used.size(); ++byte) {
    if (is_used[windows.ignores_ascii_case ? ascii_lower(byte) : byte]) used.add(byte);
  }
  return NibbleSet(used);
}

Buffer<Teddy> table_of(const Teddy& teddy) {
  Buffer<Teddy> one(1);
  one[0] = teddy;
  return one;
}

Buffer<Teddy> build_group_teddy(const ChosenWindows& windows, const GroupShape& shape,
                                const TextModel& model, Target target) {
  std::vector<std::string_view> bytes;
  bytes.reserve(windows.members.size());
  for (const Member& member : windows.members) {
    bytes.emplace_back(member.bytes + member.first_offset, windows.width);
  }
  return table_of(
      build_teddy({bytes, windows.ignores_ascii_case, model.frequencies(), target}, shape.teddy())
          .teddy);
}

// The tables behind the probe, once the members have their windows.
FilterGroup build_tables(const BuildContext& context, const GroupShape& shape,
                         std::span<const Member> members) {
  const KeyTable& keys = context.keys;
  const unsigned threads = context.options.threads;
  const ChosenWindows windows{members, shape.width, shape.stride, keys.ignores_ascii_case};
  FilterGroup group;
  group.shape = shape;
  group.hashed_mask = {shape.hashed_width(), keys.ignores_ascii_case};
  parallel_for(2, 1, members.size() < keys_per_task ? 1 : threads, [&](size_t task, size_t) {
    if (task == 1) {
      group.bloom = build_bloom(windows, shape, group.hashed_mask);
      if (shape.may_be_sieved()) group.alphabet = alphabet_of(windows);
    } else if (shape.walks_trie) {
      group.trie = build_hashed_trie(keys, shape.shortest, shape.longest);
    } else {
      group.buckets = build_bucket_table(windows, std::min(shape.shortest, 8U), threads);
    }
  });
  return group;
}

// Up to four windows to a word, which lets about one position in thirty through.
uint32_t bloom_bits_for(size_t windows) { return std::bit_width(windows / 4 + 1023); }

TeddyShape trained_shape(size_t keys, Target target) {
  // Past this many keys, eight buckets of low bits let too much through.
  constexpr size_t most_keys_in_a_bank = 160;
  if (keys <= most_keys_in_a_bank) return {TeddyGrade::low, 6};
  if (target == Target::avx512_vbmi) return {TeddyGrade::low, 6, 2};
  return {TeddyGrade::low_and_high, 4, 2};
}

// Of the bytes that every key holds, the one that the keys use least.
int32_t rarest_shared_byte(const KeyTable& keys) {
  std::bitset<256> shared = std::bitset<256>().set();
  for (uint8_t letter = 'a'; letter <= 'z'; ++letter) shared[letter] = !keys.ignores_ascii_case;
  std::array<uint64_t, 256> uses{};
  for (size_t pattern = 0; pattern < keys.spellings.size() && shared.any(); ++pattern) {
    std::bitset<256> held;
    for (const uint8_t byte : keys.spellings[pattern]) {
      held[byte] = true;
      ++uses[byte];
    }
    shared &= held;
  }
  int32_t rarest = Filter::no_byte;
  for (int32_t byte = 0; byte < 256; ++byte) {
    if (shared[byte] && (rarest == Filter::no_byte || uses[byte] < uses[rarest])) rarest = byte;
  }
  return rarest;
}

FilterGroup build_group_of(std::span<Member> members, BuildContext& context,
                           const GroupShape& shape) {
  const TextModel& model = context.model();
  const float rare_enough = negligible_rate / static_cast<float>(members.size());
  if (!shape.walks_trie) {
    const ByLength takes_middle = lengths_not_worth_choosing(members, shape, model);
    parallel_for(members.size(), keys_per_task, context.options.threads,
                 [&](size_t begin, size_t end) {
                   choose_windows(members.subspan(begin, end - begin), shape, model, takes_middle,
                                  rare_enough);
                 });
  }
  FilterGroup group = build_tables(context, shape, members);
  if (shape.shuffles_per_byte > 0) {
    const ChosenWindows windows{members, shape.width, shape.stride,
                                context.keys.ignores_ascii_case};
    group.teddy = build_group_teddy(windows, shape, model, context.target);
  }
  return group;
}

}  // namespace

FilterGroup build_group(BuildContext& context, const GroupShape& shape) {
  const Buffer<Member> members = members_of_length(context.keys, shape.shortest, shape.longest);
  return build_group_of(members, context, shape);
}

Filter build_filter(BuildContext& context, const FilterPlan& plan) {
  Filter filter{.groups = {}, .shared_byte = rarest_shared_byte(context.keys)};
  for (const GroupShape& shape : plan.groups) filter.groups.push_back(build_group(context, shape));
  order_groups(filter.groups, context.target);
  return filter;
}

Filter build_filter(BuildContext& context, const AnchoredPlan& anchored) {
  Filter filter{
      .groups = {}, .shared_byte = rarest_shared_byte(context.keys), .anchor = anchored.anchor};
  for (const GroupShape& shape : anchored.plan.groups) {
    const std::span<Member> members = anchored.members[filter.groups.size()];
    filter.groups.push_back(shape.is_anchored() ? build_tables(context, shape, members)
                                                : build_group_of(members, context, shape));
  }
  order_groups(filter.groups, context.target);
  return filter;
}

FilterGroup build_strided_group(BuildContext& context, uint32_t shortest, uint32_t longest,
                                uint32_t stride) {
  const Buffer<Member> members = members_of_length(context.keys, shortest, longest);
  while (stride > 1 && members.size() * stride > most_strided_entries) stride /= 2;
  GroupShape shape{shortest, longest, std::min(shortest - stride + 1, max_window_width), stride};
  shape.is_paired = shape.may_be_paired();
  shape.bloom_index_bits = bloom_bits_for(2 * members.size() * stride << shape.is_paired);
  context.model().count_windows(shape.width);
  return build_group_of(members, context, shape);
}

std::optional<FilterGroup> build_trained_group(BuildContext& context, uint32_t shortest,
                                               uint32_t longest, double most_cost) {
  // Enough places to find a rare one, and few enough to train quickly.
  constexpr uint32_t most_choices = 32;
  const Buffer<Member> members = members_of_length(context.keys, shortest, longest);
  const TeddyShape teddy = trained_shape(members.size(), context.target);
  const double most_passing =
      (most_cost - teddy.cost(context.target) - cost::unaligned_tap * teddy.taps) /
      cost::listed_bloom_probe(context.target, 0);
  if (most_passing <= 0) return std::nullopt;

  const uint32_t width = std::min(shortest, max_window_width);
  TextModel& model = context.model();
  model.count_windows(width);
  const auto describe = [&](size_t index, WindowChoices& choices) {
    const WindowRates rates = model.rates(members[index].padded(), width);
    for (uint32_t offset = 0; offset < std::min(rates.size, most_choices); ++offset) {
      choices.push_back({offset, rates.at[offset]});
    }
    return TrainingKey{{members[index].bytes, members[index].usable_size},
                       context.keys.ignores_ascii_case};
  };
  const std::optional<TrainedTeddy> trained =
      train_teddy({members.size(), describe, teddy, model.frequencies(), context.target,
                   static_cast<float>(most_passing)});
  if (!trained) return std::nullopt;

  for (size_t index = 0; index < members.size(); ++index)
    members[index].first_offset = trained->offsets[index];
  const auto index_bits = bloom_bits_for(2 * members.size());
  FilterGroup group =
      build_tables(context, {shortest, longest, width, 1, index_bits, 1, 0, 1}, members);
  group.teddy = table_of(trained->teddy);
  return group;
}

std::optional<Offer> Filter::offer(BuildContext& context) {
  const FilterPlan plan = plan_filter(context.keys, context.model(), context.target);
  const auto offer_of = [&](const FilterPlan& priced, auto whole) {
    return Offer{priced.probe_cost, priced.total_cost - priced.probe_cost,
                 [&context, whole = std::move(whole)] {
                   return make_searcher(build_filter(context, whole));
                 }};
  };
  // Keys say less about how common an anchor is than about their own windows.
  constexpr double surely_less = 0.85;
  const std::optional<AnchoredPlan> anchored = plan_anchors(context, surely_less * plan.total_cost);
  return anchored ? offer_of(anchored->plan, *anchored) : offer_of(plan, plan);
}

template SearcherKind kind_of<Filter>();

}  // namespace manymatch
