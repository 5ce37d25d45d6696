#include "rules/entry_normalizer.hpp"

#include "manymatch/error.hpp"
#include "support/utf8.hpp"

namespace manymatch {
namespace {

bool holds_ignorable(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const auto [code_point, size] = character_at(bytes_of(text) + at, bytes_of(text) + text.size());
    if (is_ignorable(code_point)) return true;
    at += size;
  }
  return false;
}

}  // namespace

EntryNormalizer::Way& EntryNormalizer::way_for(Normalization steps, CaseFolding folding) {
  for (Way& way : ways_) {
    if (way.steps == steps && way.folding == folding) return way;
  }
  return ways_.emplace_back(Way{steps, folding});
}

NormalEntry EntryNormalizer::normalize(std::string_view text, Normalization steps,
                                       CaseFolding folding, size_t entry) {
  if (!steps.any()) return {text, steps};
  Way& way = way_for(steps, folding);
  std::string_view form = way.text.of_pattern(way.normalizer, text, target_);
  const bool trims = steps.spaces || (steps.typography && !ends_matter_);
  if (trims && form.starts_with(' ')) form.remove_prefix(1);
  if (trims && form.ends_with(' ')) form.remove_suffix(1);
  if (steps.typography && (form.empty() || form.starts_with(' ') || form.ends_with(' '))) {
    steps.typography = false;
    return normalize(text, steps, folding, entry);
  }
  if (form.empty()) {
    if (holds_ignorable(text)) return {text, {}};
    throw EntryError(ErrorCode::invalid_argument, entry, "normalises to nothing");
  }
  if (form.size() > max_pattern_length) {
    throw EntryError(ErrorCode::limit_exceeded, entry, "is too long once it is normalised");
  }
  form_ = form;
  if (folding != CaseFolding::none) std::ranges::transform(form_, form_.begin(), ascii_lower);
  return {form_, steps};
}

}  // namespace manymatch
