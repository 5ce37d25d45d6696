#include "scan/short_text_scanner.hpp"

#include "short_texts/build.hpp"

namespace manymatch {
namespace {

// Each thread has a copy of the plan.
constexpr size_t most_planned_patterns = 4096;
// Each takes a pass of its own, where a small set's Teddy takes one for all.
constexpr size_t most_planned_groups = 2;
// The last texts before planning give this much each to its sample.
constexpr size_t sampled_calls = 256;
constexpr size_t sampled_bytes_per_call = 128;

}  // namespace

ShortTextScanner::ShortTextScanner(const CompiledSet& set) : literals_(set.literal_set()) {
  const Layer* const layer = set.only_layer();
  if (layer == nullptr || layer->transform.changes_text() || layer->transform.has_invalid_keys ||
      set.source.names_engine() || set.catalog.size() > most_planned_patterns) {
    return;
  }
  // About as many calls as take twice the time that planning does.
  calls_before_planning_ = 2000 + 50 * set.catalog.size();
}

void ShortTextScanner::learn_from(std::string_view text, const ScanSetup& setup) {
  if (calls_before_planning_ <= sampled_calls) {
    sample_ += text.substr(text.size() / 2 - std::min(text.size(), sampled_bytes_per_call) / 2,
                           sampled_bytes_per_call);
  }
  if (--calls_before_planning_ > 0) return;
  const KeyTable& keys = setup.only_layer->keys;
  std::vector<LiteralDraft> drafts;
  for (uint32_t pattern = 0; pattern < keys.spellings.size(); ++pattern) {
    drafts.push_back({keys.spellings[pattern], keys.ignores_ascii_case, pattern, {}});
  }
  const std::function<bool()> never_stops;
  const StopScope scope(never_stops);
  planned_ = build_literal_set(drafts, std::exchange(sample_, {}), setup.target);
  if (planned_ && planned_->groups.size() > most_planned_groups) planned_.reset();
  if (planned_) literals_ = &*planned_;
}

std::span<Match> ShortTextScanner::settle(std::span<Match> matches, std::string_view text,
                                          const BoundaryRule& rule, Yield yield) {
  if (!rule.allows_all()) {
    const uint8_t* const begin = bytes_of(text);
    const auto is_refused = [&](const Match& match) {
      return !rule.allows_match(begin, begin + match.start, begin + match.end, begin + text.size());
    };
    matches = {matches.begin(), std::remove_if(matches.begin(), matches.end(), is_refused)};
  }
  const auto is_not_before = [](const Match& one, const Match& next) {
    return one.start >= next.start;
  };
  if (std::ranges::adjacent_find(matches, is_not_before) == matches.end()) return matches;
  std::ranges::sort(matches, {}, &Match::start);
  size_t kept = 0;
  for (size_t first = 0, end = 0; first < matches.size(); first = end) {
    while (end < matches.size() && matches[end].start == matches[first].start) ++end;
    const size_t count =
        end - first == 1 ? 1 : settle_position(matches.subspan(first, end - first), yield);
    for (const Match match : matches.subspan(first, count)) matches[kept++] = match;
  }
  return matches.first(kept);
}

}  // namespace manymatch
