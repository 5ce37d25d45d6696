#include "index/set_source.hpp"

#include <array>

namespace manymatch {
namespace {

// In the order of their bits in a saved index.
auto switches_of(auto& rules) {
  auto& steps = rules.normalize;
  return std::array{&steps.nfkc,         &steps.accents,   &steps.punctuation, &steps.spaces,
                    &rules.both_strands, &rules.hex,       &rules.wide,        &rules.indicators,
                    &steps.typography,   &rules.canonical, &rules.escapes,     &rules.iupac};
}

// The number of mismatches shares the switches' word, since format 2 has no other for it.
constexpr int mismatches_place = 24;

}  // namespace

void visit_whole(const Rules& rules, FieldWriter& writer) {
  uint32_t bits = rules.mismatches << mismatches_place;
  int place = 0;
  for (const bool* is_on : switches_of(rules)) bits |= uint32_t{*is_on} << place++;
  for (const uint32_t word : {bits, rules.ngrams, rules.kmers}) writer.value(word);
}

void visit_whole(Rules& rules, FieldReader& reader) {
  uint32_t bits = 0;
  for (uint32_t* word : {&bits, &rules.ngrams, &rules.kmers}) reader.value(*word);
  rules.mismatches = bits >> mismatches_place;
  bits &= (1U << mismatches_place) - 1;
  for (bool* is_on : switches_of(rules)) *is_on = (std::exchange(bits, bits >> 1) & 1) != 0;
  require_of_index(bits == 0);
}

}  // namespace manymatch
