#include "rules/layer_dealer.hpp"

#include "indicators/indicator_keys.hpp"
#include "support/bytes.hpp"
#include "transforms/utf16.hpp"

namespace manymatch {
namespace {

CaseFolding at_most_ascii(CaseFolding folding) { return std::min(folding, CaseFolding::ascii); }

bool is_every_index(std::span<const uint32_t> patterns, size_t count) {
  uint32_t next = 0;
  return patterns.size() == count &&
         std::ranges::all_of(patterns, [&](uint32_t pattern) { return pattern == next++; });
}

SignatureTable measured(SignatureTable table) {
  for (size_t index = 0; index < table.bytes.size(); ++index) {
    table.longest = std::max<uint32_t>(table.longest, table.bytes[index].size());
    table.furthest_anchor = std::max(table.furthest_anchor, table.anchor_offsets[index]);
  }
  return table;
}

}  // namespace

LayerDealer::Pile& LayerDealer::add_key(Shape shape, uint32_t pattern, std::string_view key) {
  Pile& pile = piles_[shape];
  pile.keys.add(key);
  pile.patterns.push_back(pattern);
  return pile;
}

void LayerDealer::add_text(uint32_t pattern, std::string_view text, CaseFolding folding,
                           Normalization steps) {
  const Comparison comparison = steps.typography ? Comparison::typographic
                                : steps.any()    ? Comparison::normalized
                                                 : Comparison::whole_key;
  add_key({false, comparison, folding}, pattern, text).steps = steps;
  if (!adds_wide_forms_) return;
  const std::string wide = to_utf16(text);
  if (folding == CaseFolding::none || is_ascii_utf16(wide)) {
    add_key({true, Comparison::whole_key, at_most_ascii(folding)}, pattern, wide);
    return;
  }
  // A searcher would take a byte of any character for an ASCII letter.
  for (const std::string& opening : utf16_openings(wide, folding)) {
    Pile& pile = add_key({true, Comparison::folded_utf16, folding}, pattern, opening);
    pile.signatures.add(wide);
    pile.anchor_offsets.push_back(0);
  }
}

// Kind::first takes a layer's earliest key, which among one pattern's must be the longest.
void LayerDealer::add_spellings(uint32_t pattern, Spellings& spellings, CaseFolding folding,
                                Normalization steps) {
  if (folding != CaseFolding::none && spellings.size() > 1) {
    for (std::string& each : spellings) std::ranges::transform(each, each.begin(), ascii_lower);
  }
  std::ranges::sort(spellings, [](const std::string& one, const std::string& other) {
    return one.size() != other.size() ? one.size() > other.size() : one < other;
  });
  spellings.erase(std::unique(spellings.begin(), spellings.end()), spellings.end());
  for (const std::string& each : spellings) add_text(pattern, each, folding, steps);
}

void LayerDealer::add_signature(uint32_t pattern, const Signature& signature, CaseFolding folding) {
  add_masked(false, pattern, signature, folding);
  if (adds_wide_forms_) add_masked(true, pattern, signature.widened(), at_most_ascii(folding));
}

void LayerDealer::add_masked(bool is_wide, uint32_t pattern, const Signature& signature,
                             CaseFolding folding) {
  const std::string& bytes = signature.bytes;
  if (!signature.has_wildcards()) {
    add_key({is_wide, Comparison::whole_key, folding}, pattern, bytes);
    return;
  }
  std::string mask = signature.mask;
  const std::string_view anchor = choose_anchor(bytes, mask);
  for (size_t at = 0; folding != CaseFolding::none && at < bytes.size(); ++at) {
    if (mask[at] != Signature::whole_byte) continue;
    mask[at] = static_cast<char>(~(ascii_lower(bytes[at]) ^ ascii_upper(bytes[at])));
  }
  Pile& pile = add_key({is_wide, Comparison::masked, at_most_ascii(folding)}, pattern, anchor);
  pile.signatures.add(bytes);
  pile.masks.add(mask);
  pile.anchor_offsets.push_back(anchor.data() - bytes.data());
}

void LayerDealer::add_indicator(uint32_t pattern, const Indicator& indicator, CaseFolding folding) {
  const uint16_t scheme = number_of_scheme(indicator.scheme);
  for_each_key(indicator, scheme, spellings_, [&](std::string_view key, KeyEdges edges) {
    Pile& pile = add_key({false, Comparison::whole_key, folding}, pattern, key);
    pile.edges.push_back(edges);
    pile.has_ipv4 |= edges.left == KeyEdges::Left::ipv4;
  });
}

// A URL whose scheme gets no number still matches, from its host on.
uint16_t LayerDealer::number_of_scheme(std::string_view scheme) {
  if (scheme.empty() || scheme.size() > IndicatorVerifier::longest_scheme) return 0;
  if (const auto known = scheme_numbers_.find(scheme); known != scheme_numbers_.end())
    return known->second;
  if (schemes_.size() == UINT16_MAX) return 0;
  schemes_.add(scheme);
  return scheme_numbers_[std::string(scheme)] = schemes_.size();
}

std::vector<LayerDraft> LayerDealer::finish(const PackedStrings& shown, size_t pattern_count) && {
  std::vector<LayerDraft> drafts;
  const PackedStrings schemes = std::move(schemes_).finish();
  for (auto& [shape, pile] : piles_) {
    const auto [is_wide, comparison, folding] = shape;
    if (is_every_index(pile.patterns, pattern_count)) pile.patterns = std::vector<uint32_t>();
    LayerDraft& draft = drafts.emplace_back(LayerDraft{
        .spellings = std::move(pile.keys).finish(shown),
        .case_folding = comparison <= Comparison::whole_key ? folding : at_most_ascii(folding),
        .is_wide = is_wide,
        .patterns = Table<uint32_t>(std::move(pile.patterns)),
        .normalize = pile.steps});
    if (!pile.edges.empty()) {
      draft.verifier =
          IndicatorVerifier{Table<KeyEdges>(std::move(pile.edges)), schemes, pile.has_ipv4};
    } else if (!pile.anchor_offsets.empty()) {
      draft.verifier = measured({.bytes = std::move(pile.signatures).finish(),
                                 .masks = std::move(pile.masks).finish(),
                                 .anchor_offsets = Table<uint32_t>(std::move(pile.anchor_offsets)),
                                 .case_folding = folding});
    }
  }
  return drafts;
}

}  // namespace manymatch
