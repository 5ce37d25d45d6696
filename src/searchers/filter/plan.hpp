// Chooses the filter's groups and their shapes. A longer stride means fewer probes but narrower
// windows, which more of the text passes; another group means another pass, but frees its keys
// from the stride of shorter ones. The plan is the cheapest under cost_model.hpp.
#pragma once

#include <vector>

#include "searchers/filter/filter.hpp"
#include "searchers/filter/key_survey.hpp"

namespace manymatch {

struct FilterPlan {
  std::vector<GroupShape> groups;
  double probe_cost = 0;  // For each byte of text, as is the next.
  double total_cost = 0;
};

struct PlanLimits {
  KeyChoice takes{};  // If it is set, there is no trie, which holds every key of its lengths.
  bool may_pair = true;
};

FilterPlan plan_filter(const KeyTable& keys, TextModel& model, Target target,
                       const PlanLimits& limits = {});

}  // namespace manymatch
