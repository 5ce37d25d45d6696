// Chooses the window of each literal that needs one, and the probe that finds those windows.
#pragma once

#include <vector>

#include "short_texts/build.hpp"
#include "short_texts/traffic_model.hpp"

namespace manymatch {

struct WindowPlan {
  WindowProbe probe;
  std::vector<uint32_t> offsets;  // Of each literal's window.
};

// Whether these bytes of the literal can match a run of one byte.
bool is_run(const LiteralDraft& literal, size_t offset, size_t count);

// No window is a run, unless its whole literal is, and it then opens the literal.
WindowPlan plan_windows(std::span<const LiteralDraft> literals, const TrafficModel& model,
                        Target target);

}  // namespace manymatch
