// Builds the finders that a set's rules call for.
#include <string>

#include "index/compiled_set.hpp"
#include "index/matchable_bytes.hpp"
#include "kmers/bases.hpp"
#include "manymatch/error.hpp"
#include "manymatch/system.hpp"
#include "rules/expansion.hpp"
#include "rules/mixed_case.hpp"
#include "seeds/distance.hpp"
#include "short_texts/build.hpp"
#include "support/threads.hpp"
#include "support/utf8.hpp"
#include "transforms/case_folding.hpp"

namespace manymatch {
namespace {

void validate(const SetSource& source) {
  if (source.partitions < 1 || source.partitions > max_partitions) {
    throw Error(ErrorCode::invalid_argument, "the number of partitions must be from 1 to " +
                                                 std::to_string(max_partitions) + ", not " +
                                                 std::to_string(source.partitions));
  }
  const Engine engine = source.requested_engine;
  if (source.partitions > 1 && engine != Engine::automatic && engine != Engine::dfa) {
    throw Error(ErrorCode::invalid_argument,
                "partitions need the dfa engine, not " + std::string(name(engine)));
  }
}

// Nothing unless the hint is given, and all that is sought is bytes, with or without ASCII case.
std::optional<LiteralSet> build_for_short_texts(const SetSource& source, const Expansion& expansion,
                                                Target target) {
  if (!source.short_texts || source.names_engine()) return std::nullopt;
  if (!expansion.ranges.empty() || !expansion.kmer_table.empty()) return std::nullopt;
  std::vector<LiteralDraft> literals;
  for (const LayerDraft& layer : expansion.layers) {
    if (layer.case_folding == CaseFolding::unicode || layer.normalize.any() || layer.is_wide ||
        !std::holds_alternative<Unverified>(layer.verifier)) {
      return std::nullopt;
    }
    for (uint32_t index = 0; index < layer.spellings.size(); ++index) {
      const uint32_t pattern = layer.patterns.empty() ? index : layer.patterns[index];
      literals.push_back({layer.spellings[index], layer.case_folding == CaseFolding::ascii, pattern,
                          source.placement_of(expansion.catalog.entry(pattern))});
    }
  }
  return build_literal_set(literals, source.sample, target);
}

Extent extent_of(std::span<const Finder> finders) {
  Extent extent;
  for (const Finder& finder : finders) {
    const FinderTraits traits = traits_of(finder);
    extent.longest_match = std::max<uint64_t>(extent.longest_match, traits.longest_match);
    extent.usual_match =
        std::max<uint64_t>(extent.usual_match, traits.longest_match - traits.rare_excess);
    extent.reads_margins |= traits.reads_margins;
  }
  return extent;
}

Layer build_layer(const LayerDraft& draft, CompileOptions options, Target target,
                  SavedLayer* saved) {
  options.case_folding = draft.case_folding;
  auto [spellings, transform] =
      transform_patterns(draft.spellings, draft.case_folding, draft.normalize);
  const bool folds = draft.case_folding != CaseFolding::none;
  const bool is_saved = saved != nullptr && saved->has_spellings(spellings, folds);
  KeyTable keys = is_saved ? std::move(saved->keys)
                           : build_key_table(std::move(spellings), folds, options.threads);
  const auto build_searcher = [&] {
    BuildContext context(keys, options, target);
    return choose_searcher(context);
  };
  auto [searcher, work_per_byte, expected_cost] =
      is_saved && saved->chosen.searcher != nullptr ? std::move(saved->chosen) : build_searcher();
  return {std::move(transform),
          std::move(keys),
          draft.patterns,
          std::move(searcher),
          FloodGuard(work_per_byte, options.dfa_memory_budget),
          expected_cost,
          draft.is_wide,
          draft.verifier};
}

// Folding the text can change a character that a pattern matches only a part of. So those patterns
// are sought in the unfolded bytes too, and ignoring case loses no exact match.
LayerDraft ragged_part(const LayerDraft& draft) {
  StringPacker spellings;
  std::vector<uint32_t> patterns;
  const auto* const indicators = std::get_if<IndicatorVerifier>(&draft.verifier);
  std::vector<KeyEdges> edges;
  for (uint32_t index = 0; index < draft.spellings.size(); ++index) {
    if (!has_ragged_edge(draft.spellings[index])) continue;
    spellings.add(draft.spellings[index]);
    patterns.push_back(draft.patterns.empty() ? index : draft.patterns[index]);
    if (indicators != nullptr) edges.push_back(indicators->edges[index]);
  }
  LayerDraft ragged{.spellings = std::move(spellings).finish(),
                    .case_folding = CaseFolding::ascii,
                    .patterns = Table<uint32_t>(std::move(patterns))};
  if (indicators != nullptr) {
    ragged.verifier.emplace<IndicatorVerifier>(*indicators).edges =
        Table<KeyEdges>(std::move(edges));
  }
  return ragged;
}

}  // namespace

uint32_t unicode_version_for(const SetSource& source) {
  const bool needs_data = source.case_folding == CaseFolding::unicode ||
                          source.rules.normalize.any() || source.rules.ngrams != 0 ||
                          source.rules.canonical;
  return needs_data ? unicode_version() : 0;
}

std::shared_ptr<CompiledSet> compile(SetSource source, unsigned threads, Target target,
                                     std::span<SavedLayer> saved) {
  validate(source);
  source.unicode_version = unicode_version_for(source);
  CompileOptions options{source.case_folding, source.requested_engine, source.partitions,
                         source.dfa_memory_budget, resolve_threads(threads)};
  auto set = std::make_shared<CompiledSet>();
  Expansion expansion = expand(source, options.threads);
  std::vector<Finder>& finders = set->finders;
  const auto add_layer = [&](const LayerDraft& draft) -> const Layer& {
    SavedLayer* const tables = finders.size() < saved.size() ? &saved[finders.size()] : nullptr;
    return std::get<Layer>(finders.emplace_back(build_layer(draft, options, target, tables)));
  };
  if (needs_seeds(source.rules)) {
    std::ranges::move(build_seed_finders(source, expansion.catalog.patterns),
                      std::back_inserter(finders));
  } else if (std::optional<LiteralSet> literals =
                 build_for_short_texts(source, expansion, target)) {
    finders.emplace_back(std::move(*literals));
    expansion.layers.clear();
  }
  merge_mixed_case(expansion.layers);
  for (const LayerDraft& draft : expansion.layers) {
    if (!add_layer(draft).transform.has_invalid_keys) continue;
    if (const LayerDraft ragged = ragged_part(draft); !ragged.patterns.empty()) add_layer(ragged);
  }
  if (!expansion.ranges.empty()) finders.emplace_back(std::move(expansion.ranges));
  if (!expansion.kmer_table.empty()) {
    const KmerList& list = expansion.catalog.kmers;
    finders.emplace_back(KmerFinder{list, std::move(expansion.kmer_table),
                                    !mixes_t_and_u({list.forward.data(), list.forward.size()})});
  }
  if (finders.empty()) add_layer({});
  for (const Finder& finder : finders) {
    const Layer* const layer = std::get_if<Layer>(&finder);
    if (layer == nullptr || source.sample.empty() || source.names_engine()) continue;
    layer->replanner.plan_from(*layer, source.sample, options.threads, target);
  }
  set->extent = extent_of(finders);
  set->catalog = std::move(expansion.catalog);
  set->is_ascii = is_ascii({source.patterns.bytes.data(), source.patterns.bytes.size()});
  source.sample = {};
  set->source = std::move(source);
  set->matchable_bytes = find_matchable_bytes(*set);
  return set;
}

}  // namespace manymatch
