// Turns a fuzzer's bytes into patterns, options and a text.
#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "manymatch/manymatch.hpp"
#include "support/generator.hpp"
#include "support/naive_matcher.hpp"

namespace manymatch::test {

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", promise);
  std::abort();
}

inline CompileOptions consume_compile_options(FuzzedDataProvider& input) {
  CompileOptions options{.case_folding = input.PickValueInArray(
                             {CaseFolding::none, CaseFolding::ascii, CaseFolding::unicode}),
                         .engine = input.PickValueInArray(
                             {Engine::automatic, Engine::filter, Engine::dfa, Engine::wu_manber}),
                         .threads = 1};
  if (options.engine == Engine::dfa) {
    options.partitions = input.ConsumeIntegralInRange(1U, 4U);
    options.dfa_memory_budget = size_t{1} << input.ConsumeIntegralInRange(0, 20);
  }
  return options;
}

struct FuzzCase {
  Patterns patterns;
  std::string text;
};

// The fuzzer spells out a few patterns and a text. Large sets, which it would seldom find by
// itself, are generated from a seed and a shape that it chooses.
inline FuzzCase consume_case(FuzzedDataProvider& input, Generator& random) {
  const Alphabet alphabet =
      input.PickValueInArray({+[] { return alphabet_of("ab"); }, ascii_traps, unicode_traps})();
  const size_t count = input.PickValueInArray({0, 0, 0, 3, 40, 300});
  const size_t shortest = input.ConsumeIntegralInRange(1, 40);
  const size_t longest = shortest + input.ConsumeIntegralInRange(0, 20);
  FuzzCase result{random.patterns(alphabet, {count, shortest, longest}), ""};
  for (int spelled = input.ConsumeIntegralInRange(0, 16); spelled > 0; --spelled) {
    const std::string pattern = input.ConsumeRandomLengthString(100);
    if (!pattern.empty()) result.patterns.push_back(pattern);
  }
  result.text = random.text(result.patterns, alphabet, input.ConsumeIntegralInRange(0, 1000), 8);
  result.text += input.ConsumeRandomLengthString(1000);
  return result;
}

}  // namespace manymatch::test
