// Every small case over tiny alphabets.
#include "support/characters.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

TEST(Exhaustive, EveryPairOfPatternsInEveryShortText) {
  const Patterns patterns = every_string(alphabet_of("ab"), 1, 3);
  const std::vector<std::string> texts = every_string(alphabet_of("ab"), 0, 5);
  for (const std::string& first : patterns) {
    for (const std::string& second : patterns) {
      const Comparison set({first, second});
      for (const std::string& text : texts) ASSERT_TRUE(set.agrees_in_every_kind(text));
    }
  }
}

TEST(Exhaustive, EverySubsetOfShortPatterns) {
  const Alphabet alphabet = alphabet_of({"\0\xFF", 2});
  const Patterns pool = every_string(alphabet, 1, 2);
  std::string text;
  for (const std::string& part : every_string(alphabet, 6, 6)) text += part;
  for (size_t members = 0; members < size_t{1} << pool.size(); ++members) {
    Patterns subset;
    for (size_t index = 0; index < pool.size(); ++index) {
      if ((members >> index & 1) != 0) subset.push_back(pool[index]);
    }
    ASSERT_TRUE(Comparison(subset).agrees_in_every_kind(text));
  }
}

TEST(Exhaustive, WordsAndLinesInEveryShortText) {
  const Alphabet alphabet = alphabet_of("a\r\n");
  const Comparison set(every_string(alphabet, 1, 2));
  for (const std::string& text : every_string(alphabet, 0, 5)) {
    for (const Boundary boundary : {Boundary::word, Boundary::line}) {
      ASSERT_TRUE(set.agrees_in_every_kind(text, {.boundary = boundary}));
    }
  }
}

TEST(Exhaustive, WholeAndBrokenCharactersInEveryShortText) {
  const Alphabet kelvin_bytes = alphabet_of("k\u212A");
  for (const CaseFolding folding : every_folding) {
    const Comparison set(every_string(kelvin_bytes, 1, 3), folding);
    for (const std::string& text : every_string(kelvin_bytes, 0, 4)) {
      ASSERT_TRUE(set.agrees(text, {.threads = 1, .block_size = 1}));
      ASSERT_TRUE(set.agrees(text, {.boundary = Boundary::word}));
    }
  }
}

TEST(Exhaustive, EveryByteAgainstEveryByte) {
  std::string text;
  for (const std::string& byte : all_bytes()) text += byte;
  for (const CaseFolding folding : every_folding) {
    ASSERT_TRUE(Comparison(all_bytes(), folding).agrees_in_every_kind(text));
  }
}

TEST(Exhaustive, EveryCodePointFoldsAndJoinsWordsAsUnicodeSays) {
  Patterns cased;
  std::string text;
  for (int32_t code = 0; code <= 0x10FFFF; ++code) {
    const bool beyond_the_dense_planes = code >= 0x20000;
    if (beyond_the_dense_planes && code % 257 != 0) continue;
    if (simple_fold(code) != code) cased.push_back(to_utf8(code));
    text += " !" + to_utf8(code) + "!";
  }
  EXPECT_TRUE(Comparison(cased, CaseFolding::unicode, {{}}).agrees(text));
  EXPECT_TRUE(
      Comparison({"!"}, CaseFolding::none, {{}}).agrees(text, {.boundary = Boundary::word}));
}

}  // namespace
}  // namespace manymatch::test
