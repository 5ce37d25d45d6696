#include "short_texts/build.hpp"

#include <algorithm>
#include <memory>

#include "short_texts/window_plan.hpp"

namespace manymatch {
namespace {

// The most words that the literals at one position may take to compare, and the most groups.
constexpr size_t most_compared_words = 512;
constexpr size_t most_groups = 128;

using Indices = std::vector<uint32_t>;

MaskedWord word_of(const LiteralDraft& draft, size_t offset) {
  MaskedWord word{};
  for (size_t at = offset; at < std::min(offset + 8, draft.bytes.size()); ++at) {
    word.value |= uint64_t{draft.value_at(at)} << 8 * (at - offset);
    word.mask |= uint64_t{draft.mask_at(at)} << 8 * (at - offset);
  }
  return word;
}

void store_literals(std::span<const LiteralDraft> drafts, LiteralSet& set) {
  std::vector<Literal> literals;
  std::vector<MaskedWord> words;
  for (const LiteralDraft& draft : drafts) {
    const auto length = static_cast<uint32_t>(draft.bytes.size());
    literals.push_back({draft.placement, words.size(), length, draft.pattern});
    for (size_t offset = 0; offset < length; offset += 8) words.push_back(word_of(draft, offset));
    set.longest = std::max(set.longest, length);
    set.pattern_count = std::max(set.pattern_count, draft.pattern + 1);
  }
  set.literals = Table<Literal>(std::move(literals));
  set.words = Table<MaskedWord>(std::move(words));
}

Table<uint8_t> remaining_lengths_of(std::span<const LiteralDraft> drafts) {
  const auto is_long = [](const LiteralDraft& draft) {
    return draft.bytes.size() > LiteralSet::always_kept + 1;
  };
  const Buffer<uint8_t> lengths(64 * std::ranges::count_if(drafts, is_long));
  for (const LiteralDraft& draft : drafts) {
    for (size_t offset = 0; offset < 8 && is_long(draft); ++offset) {
      const auto word = load<uint64_t>(&draft.bytes[offset]);
      uint8_t& length = lengths[LiteralSet::slot_of_remaining(word, lengths.size())];
      length = std::clamp<size_t>(draft.bytes.size() - offset, length, UINT8_MAX);
    }
  }
  return lengths;
}

// The positions at which a literal can have its last byte.
Placement last_positions(const LiteralDraft& draft) {
  return {draft.placement.min_start + draft.bytes.size() - 1, draft.placement.max_end};
}

bool needs_check(const LiteralDraft& draft) {
  const auto [begin, end] = last_positions(draft);
  return begin > ShortGroup::masked_positions ||
         (end > ShortGroup::masked_positions && end != UINT64_MAX);
}

void add_to_group(const LiteralDraft& draft, uint32_t index, uint32_t place, ShortGroup& group) {
  const auto bit = static_cast<uint8_t>(1 << place);
  const size_t length = draft.bytes.size();
  for (uint32_t distance = 0; distance < ShortGroup::most_taps; ++distance) {
    for (uint32_t nibble = 0; nibble < 16; ++nibble) {
      const auto fits = [&](int shift) {
        const size_t offset = length - 1 - distance;
        return distance >= length || ((nibble << shift ^ draft.value_at(offset)) &
                                      draft.mask_at(offset) & 15 << shift) == 0;
      };
      group.by_low[distance][nibble] |= fits(0) ? bit : 0;
      group.by_high[distance][nibble] |= fits(4) ? bit : 0;
    }
  }
  const auto [begin, end] = last_positions(draft);
  for (uint64_t position = 0; position < group.allowed.size(); ++position) {
    const bool is_masked = position < ShortGroup::masked_positions;
    const bool may_end =
        is_masked ? position >= begin && position < end : end > ShortGroup::masked_positions;
    group.allowed[position] |= may_end ? bit : 0;
  }
  group.literals[place] = index;
  group.patterns[place] = draft.pattern;
  group.begin = place == 0 ? begin : std::min(group.begin, begin);
  group.end = std::max(group.end, end);
  group.taps = std::max<uint64_t>(group.taps, length);
  group.needs_check |= uint64_t{needs_check(draft)};
}

// Literals go together that reach equally far, and then that need as many taps.
Table<ShortGroup> group_literals(std::span<const LiteralDraft> drafts, Indices indices) {
  std::ranges::stable_sort(indices, std::greater{}, [&](uint32_t index) {
    const LiteralDraft& draft = drafts[index];
    const uint64_t reach =
        std::max<uint64_t>(draft.placement.max_end, ShortGroup::masked_positions / 2);
    return std::tuple(reach, needs_check(draft), draft.bytes.size());
  });
  std::vector<ShortGroup> groups;
  uint32_t place = ShortGroup::most_literals;
  for (const uint32_t index : indices) {
    // One literal that needs a check would slow the whole of a far-reaching group down.
    const bool slows_group =
        !groups.empty() && groups.back().needs_check == 0 && needs_check(drafts[index]);
    if (place == ShortGroup::most_literals || slows_group) {
      groups.emplace_back();
      place = 0;
    }
    add_to_group(drafts[index], index, place++, groups.back());
  }
  std::ranges::stable_sort(groups, std::greater{}, &ShortGroup::end);
  return Table<ShortGroup>(std::move(groups));
}

void add_windows(std::span<const LiteralDraft> drafts, const Indices& indices,
                 const TrafficModel& model, Target target, LiteralSet& set) {
  std::vector<LiteralDraft> chosen;
  for (const uint32_t index : indices) chosen.push_back(drafts[index]);
  WindowPlan plan = plan_windows(chosen, model, target);
  std::vector<WindowTable::Entry> entries;
  for (const LiteralDraft& draft : chosen) {
    const uint32_t offset = plan.offsets[entries.size()];
    entries.push_back({word_of(draft, offset), indices[entries.size()], offset});
    if (!is_run(draft, 0, draft.bytes.size())) continue;
    set.runs_settled_from = std::max(set.runs_settled_from, draft.placement.min_start + 1);
  }
  set.windows = build_window_table(entries, window_bytes);
  set.probe = std::move(plan.probe);
}

bool is_quick_at_worst(const LiteralSet& set) {
  for (uint32_t slot = 0; slot < set.windows.tags.size(); ++slot) {
    size_t words = 0;
    for (const WindowTable::Entry& entry : set.windows.entries_in(slot)) {
      words += ceil_div(set.literals[entry.literal].length, 8);
    }
    if (words > most_compared_words) return false;
  }
  return set.groups.size() <= most_groups;
}

}  // namespace

std::optional<LiteralSet> build_literal_set(std::span<const LiteralDraft> drafts,
                                            std::string_view sample, Target target) {
  std::vector<WindowTable::Entry> short_openings;
  std::vector<WindowTable::Entry> long_openings;
  Indices grouped;
  Indices windowed;
  for (uint32_t index = 0; index < drafts.size(); ++index) {
    const LiteralDraft& draft = drafts[index];
    const auto [min_start, max_end] = draft.placement;
    const size_t length = draft.bytes.size();
    if (length > LiteralSet::longest_literal) return std::nullopt;
    if (max_end < length || min_start > max_end - length) continue;
    if (max_end == length) {
      (length < window_bytes ? short_openings : long_openings)
          .push_back({word_of(draft, 0), index, 0});
    } else {
      (length < window_bytes ? grouped : windowed).push_back(index);
    }
  }
  if (drafts.empty()) return std::nullopt;

  LiteralSet set;
  store_literals(drafts, set);
  set.remaining_lengths = remaining_lengths_of(drafts);
  if (!short_openings.empty()) set.openings.push_back(build_window_table(short_openings, 1));
  if (!long_openings.empty())
    set.openings.push_back(build_window_table(long_openings, window_bytes));
  set.groups = group_literals(drafts, std::move(grouped));
  const auto learned = sample.empty() ? nullptr : std::make_unique<TrafficModel>(sample);
  add_windows(drafts, windowed, learned ? *learned : TrafficModel::usual(), target, set);
  return is_quick_at_worst(set) ? std::optional(std::move(set)) : std::nullopt;
}

}  // namespace manymatch
