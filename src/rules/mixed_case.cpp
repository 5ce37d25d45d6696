#include "rules/mixed_case.hpp"

#include <optional>

#include "keys/sort.hpp"
#include "transforms/case_folding.hpp"

namespace manymatch {
namespace {

// A verifier sees every pattern that matches at a position, so these two bound its work there.
constexpr size_t longest_merged_key = 64;
constexpr size_t most_case_variants = 4;

bool is_cheap_to_verify(const PackedStrings& spellings, CaseFolding folding) {
  const PackedStrings keys = fold_patterns(spellings, folding);
  const Buffer<uint32_t> order = sorted_order(keys, 1);
  for (size_t rank = 0; rank < keys.size(); ++rank) {
    const std::string_view key = keys[order[rank]];
    if (key.size() > longest_merged_key) return false;
    if (rank >= most_case_variants && key == keys[order[rank - most_case_variants]]) return false;
  }
  return true;
}

// No pattern is in both, so neither has all the set's, and both list theirs.
std::optional<LayerDraft> merged_layer(const LayerDraft& exact, const LayerDraft& folded) {
  // Folding can change a character that such a key matches a part of.
  if (folded.case_folding == CaseFolding::unicode && has_invalid_utf8(exact.spellings))
    return std::nullopt;
  StringPacker spellings;
  StringPacker exact_spellings;
  std::vector<uint32_t> patterns;
  for (size_t kept = 0, ignored = 0;
       kept + ignored < exact.patterns.size() + folded.patterns.size();) {
    const bool is_exact =
        ignored == folded.patterns.size() ||
        (kept < exact.patterns.size() && exact.patterns[kept] < folded.patterns[ignored]);
    const LayerDraft& from = is_exact ? exact : folded;
    const size_t index = is_exact ? kept++ : ignored++;
    spellings.add(from.spellings[index]);
    exact_spellings.add(is_exact ? from.spellings[index] : "");
    patterns.push_back(from.patterns[index]);
  }
  LayerDraft merged = folded;
  merged.spellings = std::move(spellings).finish();
  merged.patterns = Table<uint32_t>(std::move(patterns));
  merged.verifier = ExactCase{std::move(exact_spellings).finish()};
  if (!is_cheap_to_verify(merged.spellings, merged.case_folding)) return std::nullopt;
  return merged;
}

}  // namespace

void merge_mixed_case(std::vector<LayerDraft>& drafts) {
  const auto is_plain = [](const LayerDraft& draft) {
    return std::holds_alternative<Unverified>(draft.verifier) && !draft.normalize.any();
  };
  // Like layers are neighbours, in the order of their folding.
  for (size_t next = 1; next < drafts.size(); ++next) {
    const LayerDraft& exact = drafts[next - 1];
    const LayerDraft& folded = drafts[next];
    const bool are_alike = is_plain(exact) && is_plain(folded) && exact.is_wide == folded.is_wide;
    if (!are_alike || exact.case_folding != CaseFolding::none) continue;
    if (std::optional<LayerDraft> merged = merged_layer(exact, folded)) {
      drafts[next] = std::move(*merged);
      drafts.erase(drafts.begin() + --next);
    }
  }
}

}  // namespace manymatch
