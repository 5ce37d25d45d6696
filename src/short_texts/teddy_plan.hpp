// Chooses windows and Teddy's buckets together, so that as little text as possible passes.
#pragma once

#include "short_texts/window_plan.hpp"

namespace manymatch {

inline constexpr size_t most_teddy_literals = 300;
// How many of a literal's windows are tried.
inline constexpr size_t teddy_choices = 12;

struct WindowChoice {
  uint32_t offset;
  float rate;  // The share of positions at which it is expected to occur.
};

using WindowChoices = std::vector<WindowChoice>;

// Nothing if so much would pass that a Bloom filter is faster.
std::optional<WindowPlan> plan_teddy(std::span<const LiteralDraft> literals,
                                     std::span<const WindowChoices> choices,
                                     const TrafficModel& model, Target target);

}  // namespace manymatch
