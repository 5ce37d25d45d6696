// Dense sets of short keys, for which the filter walks a hashed trie.
#include "support/trie_sets.hpp"

namespace manymatch::test {
namespace {

// By name, the filter keeps the texts that `auto` would hand to the DFA.
Comparison filter_of(const Patterns& patterns, CaseFolding folding = CaseFolding::none) {
  EXPECT_TRUE(gets_a_trie(patterns, folding));
  return Comparison(patterns, folding, {{.engine = Engine::filter}});
}

TEST(Trie, RandomDenseSets) {
  Generator random;
  for (const Alphabet& alphabet : trie_alphabets()) {
    for (size_t shortest = 1; shortest <= 4; ++shortest) {
      const CaseFolding folding = shortest % 2 == 0 ? CaseFolding::ascii : CaseFolding::none;
      const Patterns patterns = dense_patterns(random, alphabet, shortest);
      const std::string text = random.vary_case(random.text(patterns, alphabet, 2000), alphabet) +
                               random.text(patterns, alphabet, 4000);
      ASSERT_TRUE(filter_of(patterns, folding).agrees_in_every_kind(text));
    }
  }
}

TEST(Trie, EveryKeyIsFoundAndNoneThatIsCutShort) {
  Generator random;
  const Patterns patterns = dense_patterns(random, trie_alphabets()[0], 3);
  // What follows the text in its buffer would complete the key.
  const Comparison set = filter_of(patterns);
  for (const std::string_view pattern : patterns) {
    ASSERT_TRUE(set.agrees(pattern));
    ASSERT_TRUE(set.agrees(pattern.substr(0, pattern.size() - 1)));
  }
}

TEST(Trie, WalksCrossBlockEdges) {
  Generator random;
  const Alphabet alphabet = trie_alphabets()[2];
  const Patterns patterns = dense_patterns(random, alphabet, 2);
  const Comparison set = filter_of(patterns);
  for (size_t block_size = 1; block_size <= 70; ++block_size) {
    const std::string text = random.text(patterns, alphabet, 300, 2);
    ASSERT_TRUE(set.agrees(text, {.threads = 1, .block_size = block_size}));
  }
}

TEST(Trie, AFloodOfDeepWalksGivesTheSameMatches) {
  Generator random;
  Patterns patterns = dense_patterns(random, trie_alphabets()[2], 3);
  for (size_t length = 1; length < 30; ++length) patterns.push_back(std::string(length, 'e') + 'x');
  ASSERT_TRUE(gets_a_trie(patterns, CaseFolding::none));
  const Comparison set(patterns, CaseFolding::none, {{}, {.engine = Engine::filter}});
  EXPECT_TRUE(set.agrees(std::string(150'000, 'e') + 'x', {.kind = Kind::longest}));
}

TEST(Trie, SurvivesSavingAndLoading) {
  Generator random;
  const Alphabet alphabet = trie_alphabets()[1];
  const Patterns patterns = dense_patterns(random, alphabet, 2);
  const std::string text = random.text(patterns, alphabet, 3000);
  const Comparison set = filter_of(patterns, CaseFolding::ascii);
  const Index loaded = Index::deserialize(set.indexes().front().serialize());
  EXPECT_EQ(loaded.find_all(text), set.naive().find_all(text));
}

TEST(Trie, SparseSetsKeepTheirStrides) {
  Generator random;
  EXPECT_FALSE(gets_a_trie(random.patterns(all_bytes(), {5000, 4, 30}), CaseFolding::none));
  EXPECT_FALSE(
      gets_a_trie(random.patterns(alphabet_of("ACGT"), {5000, 21, 21}), CaseFolding::none));
}

}  // namespace
}  // namespace manymatch::test
