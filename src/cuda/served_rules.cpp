#include "cuda/served_rules.hpp"

#include <string>

namespace manymatch::cuda {
namespace {

// A GPU searches one layer, in the text as it is. Returns null if that serves.
const char* first_unserved_rule(const ScanSetup& setup) {
  const CompiledSet& set = setup.set;
  const SetSource& source = set.source;
  if (source.case_folding == CaseFolding::unicode)
    return "Unicode case folding: ask for ASCII only";
  if (source.requested_engine == Engine::wu_manber) return "the wu-manber engine";
  if (source.rules.normalize.any()) return "normalising";
  if (source.rules.mismatches != 0) return "mismatches";
  if (source.rules.iupac) return "iupac";
  if (!source.placements.empty()) return "placements";
  if (set.literal_set() != nullptr) return "an index for short_texts";
  const Layer* const layer = std::get_if<Layer>(set.finders.data());
  if (set.finders.size() > 1 || layer == nullptr || layer->has_verifier()) {
    if (source.rules.indicators) return "indicators";
    if (source.rules.wide) return "wide patterns";
    if (source.rules.kmers != 0) return "k-mers, unless an engine is named";
    if (source.rules.hex) return "wildcards";
    if (!source.letter_cases.empty()) return "patterns that differ in letter case";
    return "a set of several layers";
  }
  if (layer->transform.changes_text()) return "a rule that changes the text";
  const auto terminator = static_cast<uint8_t>(setup.options.lines.terminator);
  if (setup.rule.has_barrier() && layer->keys.ignores_ascii_case &&
      ascii_lower(terminator) != ascii_upper(terminator)) {
    return "within_lines where case is ignored and a letter ends lines";
  }
  return nullptr;
}

}  // namespace

void refuse_unserved_rules(const ScanSetup& setup) {
  if (const char* const rule = first_unserved_rule(setup)) {
    throw Error(ErrorCode::device, std::string("the GPU cannot serve ") + rule);
  }
}

}  // namespace manymatch::cuda
