#include "rules/combinations.hpp"

#include <initializer_list>
#include <string>

#include "manymatch/error.hpp"
#include "manymatch/system.hpp"

namespace manymatch {

std::optional<RuleConflict> find_conflict(const Rules& rules) noexcept {
  struct Rule {
    std::string_view name;
    bool is_on;
  };
  const Rule normalize{"normalize", rules.normalize.any()};
  const Rule ngrams{"ngrams", rules.ngrams != 0};
  const Rule kmers{"kmers", rules.kmers != 0};
  const Rule both_strands{"both_strands", rules.both_strands};
  const Rule hex{"hex", rules.hex};
  const Rule wide{"wide", rules.wide};
  const Rule indicators{"indicators", rules.indicators};
  const Rule canonical{"canonical", rules.canonical};
  const Rule escapes{"escapes", rules.escapes};
  const Rule mismatches{"mismatches", rules.mismatches != 0};
  const Rule iupac{"iupac", rules.iupac};

  std::optional<RuleConflict> first;
  const auto excludes = [&](Rule rule, std::initializer_list<Rule> others) {
    for (const Rule other : others) {
      if (!first && rule.is_on && other.is_on) first = RuleConflict{rule.name, other.name};
    }
  };
  excludes(ngrams, {kmers, both_strands, hex, indicators});
  excludes(wide, {normalize, indicators});
  excludes(normalize, {kmers, hex, indicators});
  excludes(kmers, {hex, indicators});
  excludes(indicators, {both_strands});
  excludes(hex, {indicators});
  for (const Rule rule : {canonical, escapes})
    excludes(rule, {kmers, both_strands, hex, indicators});
  for (const Rule rule : {mismatches, iupac})
    excludes(rule, {normalize, ngrams, kmers, hex, wide, indicators, canonical, escapes});
  return first;
}

void require_compatible(const Rules& rules) {
  if (const std::optional<RuleConflict> conflict = find_conflict(rules)) {
    throw Error(
        ErrorCode::invalid_argument,
        std::string(conflict->rule) + " cannot be combined with " + std::string(conflict->other));
  }
  const auto require_at_most = [](const std::string& name, unsigned value, unsigned limit) {
    if (value <= limit) return;
    throw Error(ErrorCode::limit_exceeded,
                name + " is " + std::to_string(value) + "; the limit is " + std::to_string(limit));
  };
  require_at_most("kmers", rules.kmers, max_kmer_length);
  require_at_most("mismatches", rules.mismatches, max_mismatches);
}

}  // namespace manymatch
