// The parts of Index that do not scan.
#include "manymatch/index.hpp"

#include <set>

#include "index/compiled_set.hpp"
#include "index/saved_format.hpp"
#include "manymatch/error.hpp"
#include "searchers/dfa/dfa.hpp"
#include "searchers/searcher_of.hpp"
#include "support/fields.hpp"
#include "support/stop.hpp"

namespace manymatch {
namespace {

// Tables that share their memory count once.
struct TableSizes final : FieldWriter {
  void add_value(std::string_view) override {}
  void add_table(std::string_view table, size_t) override {
    bytes += seen.insert(table.data()).second * table.size();
  }

  std::set<const void*> seen;
  size_t bytes = 0;
};

const Catalog& catalog_with(size_t pattern, const CompiledSet& set) {
  if (pattern < set.catalog.size()) return set.catalog;
  throw Error(ErrorCode::invalid_argument, "there is no pattern " + std::to_string(pattern) +
                                               " in a set of " +
                                               std::to_string(set.catalog.size()));
}

// Adds the tables that scans have built since the layer was compiled.
void add_later_tables(const Layer& layer, TableSizes& sizes) {
  if (layer.guard.has_built_fallback()) layer.guard.fallback(layer.keys).write_tables(sizes);
  if (const TrainedPlan* const plan = layer.replanner.plan()) plan->searcher->write_tables(sizes);
  if (const Layer* const pruned = layer.pruner.pruned()) {
    sizes.bytes += pruned->keys.keys.size_bytes() + pruned->keys.earliest.size_bytes();
    pruned->searcher->write_tables(sizes);
    add_later_tables(*pruned, sizes);
  }
}

}  // namespace

Index::Index(PatternList patterns, const CompileOptions& options) {
  const auto take = [](PatternList::Packed& packed) {
    return PackedStrings{Table<char>(std::move(packed.bytes)),
                         Table<uint64_t>(std::move(packed.ends))};
  };
  const StopScope scope(options.keep_going);
  compiled_ = compile({.patterns = take(patterns.patterns_),
                       .labels = take(patterns.labels_),
                       .metadata = {},
                       .case_folding = options.case_folding,
                       .requested_engine = options.engine,
                       .partitions = options.partitions,
                       .dfa_memory_budget = options.dfa_memory_budget,
                       .rules = options.rules(),
                       .letter_cases = Table<LetterCase>(std::move(patterns.cases_)),
                       .placements = Table<Placement>(std::move(patterns.placements_)),
                       .short_texts = options.short_texts,
                       .sample = options.sample.substr(0, max_sample_bytes)},
                      options.threads);
}

Index::Index(std::shared_ptr<const CompiledSet> compiled) : compiled_(std::move(compiled)) {}

size_t Index::size() const noexcept { return compiled_->catalog.size(); }

std::string_view Index::pattern(size_t index) const {
  return catalog_with(index, *compiled_).pattern(index);
}

std::string_view Index::label(size_t index) const {
  return catalog_with(index, *compiled_).label(index);
}

size_t Index::entry(size_t index) const { return catalog_with(index, *compiled_).entry(index); }

Placement Index::placement(size_t index) const {
  return compiled_->source.placement_of(entry(index));
}

std::string_view Index::metadata() const noexcept {
  return {compiled_->source.metadata.data(), compiled_->source.metadata.size()};
}

void Index::check_unchanged() const {
  if (compiled_->file != nullptr) compiled_->file->check_unchanged();
}

bool Index::can_match_byte(char byte) const { return compiled_->matchable_bytes.contains(byte); }

IndexInfo Index::info() const {
  const CompiledSet& set = *compiled_;
  TableSizes sizes;
  SetSource::visit(set.source, saved::format_version, sizes);
  visit_fields(set, sizes);
  for (const Finder& finder : set.finders) {
    const Layer* const layer = std::get_if<Layer>(&finder);
    if (layer != nullptr) add_later_tables(*layer, sizes);
  }
  // Beside a table of k-mers, a layer has only the few entries that are too short for it.
  const Finder& main = set.finders[set.source.rules.kmers != 0 ? set.finders.size() - 1 : 0];
  IndexInfo info{.engine = traits_of(main).engine,
                 .case_folding = set.source.case_folding,
                 .index_bytes = sizes.bytes,
                 .longest_match = set.extent.longest_match,
                 .has_labels = set.catalog.labels.size() > 0,
                 .partitions = {},
                 .searcher = traits_of(main).name,
                 .rules = set.source.rules,
                 .entries = set.source.patterns.size(),
                 .context_bytes = set.context_bytes(),
                 .is_ascii = set.is_ascii,
                 .has_placements = !set.source.placements.empty(),
                 .short_texts = set.source.short_texts,
                 .feed = set.catalog.feed};
  const Layer* const layer = std::get_if<Layer>(&main);
  const Dfa* const dfa = layer == nullptr ? nullptr : tables_of<Dfa>(*layer->searcher);
  if (dfa == nullptr) return info;
  for (const Automaton& part : dfa->parts) {
    info.partitions.push_back(
        {part.key_count, part.key_bytes, part.state_count, part.cells.size_bytes()});
  }
  return info;
}

}  // namespace manymatch
