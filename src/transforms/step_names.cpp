#include <algorithm>
#include <array>

#include "manymatch/error.hpp"
#include "manymatch/system.hpp"

namespace manymatch {
namespace {

struct NamedStep {
  std::string_view name;
  bool Normalization::*is_on;
};

constexpr std::array<NamedStep, 5> named_steps{{{"nfkc", &Normalization::nfkc},
                                                {"accents", &Normalization::accents},
                                                {"punctuation", &Normalization::punctuation},
                                                {"spaces", &Normalization::spaces},
                                                {"typography", &Normalization::typography}}};

}  // namespace

std::string name(Normalization steps) {
  std::string list;
  for (const NamedStep& step : named_steps) {
    if (steps.*step.is_on) list.append(list.empty() ? "" : ",").append(step.name);
  }
  return list;
}

Normalization parse_normalization(std::string_view list) {
  Normalization steps;
  for (size_t at = 0; !list.empty() && at <= list.size();) {
    const std::string_view word = list.substr(at, list.find(',', at) - at);
    const auto* const step = std::ranges::find(named_steps, word, &NamedStep::name);
    if (step == named_steps.end()) {
      throw Error(ErrorCode::invalid_argument, "'" + std::string(word) +
                                                   "' is not a normalising step; they are nfkc, "
                                                   "accents, punctuation, spaces and typography");
    }
    steps.*step->is_on = true;
    at += word.size() + 1;
  }
  return steps;
}

}  // namespace manymatch
