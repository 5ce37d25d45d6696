#include "short_texts/window_plan.hpp"

#include <algorithm>
#include <cmath>

#include "searchers/teddy/trainer.hpp"
#include "support/stop.hpp"

namespace manymatch {
namespace {

constexpr size_t most_teddy_literals = 300;
// How many of a literal's windows Teddy may choose among.
constexpr size_t teddy_choices = 12;

// Rules describe traffic, so what many of them have in common is common there too. Sharing a
// window also makes its slot slow to go through.
class SharedWindows {
 public:
  explicit SharedWindows(std::span<const LiteralDraft> literals) {
    size_t windows = 0;
    for (const LiteralDraft& literal : literals) windows += literal.bytes.size();
    counts_.resize(8 * windows);
    per_sighting_ = resemblance / static_cast<float>(windows + least_evidence);
    for (const LiteralDraft& literal : literals) {
      for (size_t offset = 0; offset + window_bytes <= literal.bytes.size(); ++offset) {
        uint8_t& count = counts_[slot_of(&literal.bytes[offset])];
        count += count < UINT8_MAX;
      }
    }
  }

  // Beyond the literal's own sighting.
  float rate(const char* window) const {
    return per_sighting_ * static_cast<float>(counts_[slot_of(window)] - 1);
  }

 private:
  static constexpr float resemblance = 0.1F;
  // In a few literals, a shared window is mostly chance.
  static constexpr size_t least_evidence = 2000;

  size_t slot_of(const char* window) const {
    return scale_hash((load<uint32_t>(window) & 0xDFDFDFDF) * 0x9E3779B97F4A7C15, counts_.size());
  }

  std::vector<uint8_t> counts_;
  float per_sighting_;
};

// The rarest first.
WindowChoices rank_windows(const LiteralDraft& literal, const TrafficModel& model,
                           const SharedWindows& shared, size_t wanted) {
  // A window that has too few bytes after it for a tag leads to more comparisons.
  constexpr float cost_without_tag = 4;
  WindowChoices choices;
  for (uint32_t offset = 0; offset + window_bytes <= literal.bytes.size(); ++offset) {
    if (is_run(literal, offset, window_bytes)) continue;
    const bool has_tag = offset + WindowTable::tagged_bytes <= literal.bytes.size();
    const float rate =
        model.rate(bytes_of(literal.bytes) + offset) + shared.rate(&literal.bytes[offset]);
    choices.push_back({offset, has_tag ? rate : cost_without_tag * rate});
  }
  if (choices.empty()) choices.push_back({0, 0});
  const auto kept = choices.begin() + static_cast<ptrdiff_t>(std::min(wanted, choices.size()));
  std::ranges::partial_sort(choices, kept, {},
                            [](WindowChoice each) { return std::pair(each.rate, each.offset); });
  choices.erase(kept, choices.end());
  return choices;
}

PairProbe plan_pair(const LiteralDraft& literal, uint32_t window_offset,
                    const TrafficModel& model) {
  // Bytes that are close together, or equal, tend to occur together.
  constexpr float cost_if_related = 4;
  const auto length = static_cast<uint32_t>(literal.bytes.size());
  PairProbe probe{length, window_offset, {}, {}, {}};
  for (uint32_t tap = 0; tap < 2; ++tap) {
    std::pair<float, uint32_t> best{HUGE_VALF, 0};
    for (uint32_t offset = 0; offset < length; ++offset) {
      const auto [upper, lower] = literal.spellings_at(offset);
      float rate = model.frequencies()[upper] + (lower == upper ? 0 : model.frequencies()[lower]);
      const uint32_t other = probe.offsets[0];
      if (tap == 1 && (offset == other || std::max(offset, other) - std::min(offset, other) > 63))
        continue;
      if (tap == 1 && (offset + 1 == other || offset == other + 1)) rate *= cost_if_related;
      if (tap == 1 && upper == literal.value_at(other)) rate += 1;
      best = std::min(best, {rate, offset});
    }
    probe.offsets[tap] = best.second;
  }
  std::ranges::sort(probe.offsets);
  for (uint32_t tap = 0; tap < 2; ++tap) {
    probe.values[tap] = in_every_byte(literal.value_at(probe.offsets[tap]));
    probe.masks[tap] = in_every_byte(literal.mask_at(probe.offsets[tap]));
  }
  return probe;
}

// The model's, moved towards the literals' own: rules that are full of UTF-16 are for such traffic.
ByteFrequencies expected_frequencies(std::span<const LiteralDraft> literals,
                                     const TrafficModel& model) {
  constexpr float weight_of_model = 2;
  constexpr float least_evidence = 500;
  ByteFrequencies counts{};
  float total = 0;
  for (const LiteralDraft& literal : literals) {
    for (const uint8_t byte : literal.bytes) ++counts[byte];
    total += static_cast<float>(literal.bytes.size());
  }
  const float prior = weight_of_model * total + least_evidence;
  for (size_t byte = 0; byte < counts.size(); ++byte) {
    counts[byte] = (counts[byte] + prior * model.frequencies()[byte]) / (total + prior);
  }
  return counts;
}

// Nothing if more than this share of positions would pass.
template <bool SeesHighBits>
std::optional<WindowPlan> plan_teddy(std::span<const LiteralDraft> literals,
                                     std::span<const WindowChoices> choices,
                                     const ByteFrequencies& frequencies, Target target,
                                     float most_passing) {
  const auto describe = [&](size_t index, WindowChoices& its_choices) {
    its_choices = choices[index];
    return TrainingKey{literals[index].bytes, literals[index].ignores_ascii_case};
  };
  const TeddyShape shape{
      SeesHighBits && target != Target::avx512_vbmi ? TeddyGrade::low_and_high : TeddyGrade::low,
      window_bytes};
  std::optional<TrainedTeddy> trained =
      train_teddy({literals.size(), describe, shape, frequencies, target, most_passing});
  if (!trained) return std::nullopt;
  TeddyProbe<SeesHighBits> probe{};
  for (uint32_t tap = 0; tap < window_bytes; ++tap) {
    const uint32_t table = Teddy::table_index(window_bytes, 0, tap);
    probe.by_six_bits[tap] = trained->teddy.wide[table];
    probe.by_low[tap] = trained->teddy.narrow[table];
    probe.by_high[tap] = trained->teddy.narrow[table + 1];
  }
  return WindowPlan{probe, std::move(trained->offsets)};
}

// Each limit is about where candidates come to cost as much as the next probe would.
std::optional<WindowPlan> cheapest_teddy(std::span<const LiteralDraft> literals,
                                         std::span<const WindowChoices> choices,
                                         const TrafficModel& model, Target target) {
  constexpr float most_before_high_bits = 0.006F;
  constexpr float most_before_bloom = 0.03F;
  const ByteFrequencies frequencies = expected_frequencies(literals, model);
  std::optional<WindowPlan> plan =
      plan_teddy<false>(literals, choices, frequencies, target, most_before_high_bits);
  return plan ? plan : plan_teddy<true>(literals, choices, frequencies, target, most_before_bloom);
}

BloomProbe plan_bloom(std::span<const LiteralDraft> literals, std::span<const uint32_t> offsets) {
  // With one byte in eight in use, about one position in 150 passes by chance.
  constexpr size_t cells_per_literal = 8;
  const size_t size = std::bit_ceil(std::max<size_t>(cells_per_literal * literals.size(), 4096));
  const Buffer<uint16_t> cells(size + 2);
  BloomProbe probe{static_cast<uint32_t>(32 - std::countr_zero(size)), cells};
  for (size_t index = 0; index < literals.size(); ++index) {
    const uint8_t* const window = bytes_of(literals[index].bytes) + offsets[index];
    cells[probe.cell_of(load<uint32_t>(window) >> 8)] |= BloomProbe::bits_of(window);
    cells[probe.cell_of(load<uint32_t>(window))] |= BloomProbe::bits_of(window) << 8;
  }
  return probe;
}

}  // namespace

bool is_run(const LiteralDraft& literal, size_t offset, size_t count) {
  for (size_t at = offset + 1; at < offset + count; ++at) {
    if (literal.value_at(at) != literal.value_at(offset)) return false;
  }
  return true;
}

WindowPlan plan_windows(std::span<const LiteralDraft> literals, const TrafficModel& model,
                        Target target) {
  if (literals.empty()) return {};
  const bool may_use_teddy = literals.size() <= most_teddy_literals;
  const SharedWindows shared(literals);
  std::vector<WindowChoices> choices;
  WindowPlan plan;
  for (const LiteralDraft& literal : literals) {
    throw_if_stopped(choices.size());
    choices.push_back(rank_windows(literal, model, shared, may_use_teddy ? teddy_choices : 1));
    plan.offsets.push_back(choices.back().front().offset);
  }
  if (literals.size() == 1) {
    plan.probe = plan_pair(literals.front(), plan.offsets.front(), model);
    return plan;
  }
  if (may_use_teddy) {
    if (std::optional<WindowPlan> teddy = cheapest_teddy(literals, choices, model, target))
      return *teddy;
  }
  plan.probe = plan_bloom(literals, plan.offsets);
  return plan;
}

}  // namespace manymatch
