#include "patterns/implied_rules.hpp"

#include "manymatch/system.hpp"
#include "records/bases.hpp"

namespace manymatch::cli {
namespace {

bool ignores_case_of_bases(const Settings& settings) {
  return settings.seeks_bases() && settings.ignore_case.value_or(true);
}

// Under kind `all`, replacing redacts, so no way of writing an entry may slip through.
bool redacts(const Settings& settings, Rules rules) {
  rules.normalize.typography = rules.canonical = rules.escapes = true;
  return settings.report == Report::replace &&
         settings.matching.kind.value_or(Kind::all) == Kind::all && !settings.syntax.verbatim &&
         !find_conflict(rules);
}

// Such lists and records come from documents and spreadsheets, in whichever form those had.
bool mixes_unicode_forms(const Settings& settings) {
  const bool has_records = settings.format == Format::jsonl || settings.holds_tables();
  return (settings.syntax.trims_entries() || has_records) && settings.syntax.allows_canonical();
}

}  // namespace

CompileOptions with_implied_rules(const Settings& settings) {
  CompileOptions options = settings.compile;
  if (ignores_case_of_bases(settings)) {
    options.case_folding = std::max(options.case_folding, CaseFolding::ascii);
  }
  if (mixes_unicode_forms(settings)) options.canonical = true;
  if (redacts(settings, options.rules())) {
    options.normalize.typography = options.canonical = options.escapes = true;
  }
  return options;
}

Index fitted_to_search(Index index, const Settings& settings, Notices& notices) {
  const Rules rules = index.info().rules;
  if (redacts(settings, rules) && !(rules.normalize.typography && rules.escapes)) {
    notices.add(
        "index misses terms that are wrapped, typeset or escaped; --save it with --normalize "
        "typography --canonical --escapes");
  }
  if (!ignores_case_of_bases(settings)) return index;
  return ignoring_case_of_bases(std::move(index), settings.compile);
}

}  // namespace manymatch::cli
