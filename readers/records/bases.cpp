#include "records/bases.hpp"

#include <utility>

namespace manymatch::readers {

Index ignoring_case_of_bases(Index index, CompileOptions options) {
  const IndexInfo info = index.info();
  const Rules& rules = info.rules;
  const bool ignores_case =
      info.case_folding != CaseFolding::none || rules.are_for_bases() || rules.indicators;
  if (ignores_case) return index;
  // Each pattern, taken as an entry, gives just itself again.
  PatternList list;
  for (size_t pattern = 0; pattern < index.size(); ++pattern) {
    list.add(index.pattern(pattern), index.label(pattern), LetterCase::as_set,
             index.placement(pattern));
  }
  options.case_folding = CaseFolding::ascii;
  options.set_rules(rules);
  return Index(std::move(list), options);
}

}  // namespace manymatch::readers
