#include "rules/spellings.hpp"

#include "kmers/bases.hpp"
#include "rules/escapes.hpp"
#include "support/utf8.hpp"
#include "transforms/normal_form.hpp"

namespace manymatch {
namespace {

std::string with_curly_apostrophes(std::string_view text) {
  std::string curly;
  for (const char byte : text) byte == '\'' ? curly += "\u2019" : curly += byte;
  return curly;
}

void add_escaped(Spellings& spellings) {
  for (size_t each = 0, count = spellings.size(); each < count; ++each) {
    for (std::string& escaped : escaped_forms(spellings[each])) {
      if (std::ranges::count(spellings, escaped) == 0) spellings.push_back(std::move(escaped));
    }
  }
}

}  // namespace

void list_spellings(std::string_view pattern, const Rules& rules, Spellings& spellings) {
  spellings.resize(1);
  spellings.front() = pattern;
  if (rules.kmers != 0 || rules.both_strands) add_respelt(spellings, spelt_as_dna, spelt_as_rna);
  if (rules.canonical && !is_ascii(pattern)) add_respelt(spellings, composed, decomposed);
  if (!rules.escapes) return;
  // Typography straightens an apostrophe in the text, but not one that is escaped.
  if (rules.normalize.typography) add_respelt(spellings, with_curly_apostrophes);
  add_escaped(spellings);
}

}  // namespace manymatch
