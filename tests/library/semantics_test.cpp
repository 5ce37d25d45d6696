// Results spelled out in full. They hold the naive matcher, too, to the documented semantics.
#include "support/characters.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

using namespace std::string_literals;

TEST(Kinds, AllReportsOverlapsInOrder) {
  EXPECT_TRUE(
      Comparison({"he", "she", "his", "hers"}).finds("ushers", {{1, 4, 1}, {2, 4, 0}, {2, 6, 3}}));
  EXPECT_TRUE(Comparison({"bc", "abcd"}).finds("abcd", {{0, 4, 1}, {1, 3, 0}}));
}

TEST(Kinds, DuplicatesMatchUnderEachIndexAndTiesGoToTheLowest) {
  const Comparison set({"x", "ab", "ab"});
  EXPECT_TRUE(set.finds("ab", {{0, 2, 1}, {0, 2, 2}}));
  EXPECT_TRUE(set.finds("ab", {{0, 2, 1}}, {.kind = Kind::longest}));
  EXPECT_TRUE(set.finds("ab", {{0, 2, 1}}, {.kind = Kind::first}));
}

TEST(Kinds, LongestGoesByLengthAndFirstByListOrder) {
  const Comparison set({"abc", "ab", "abcd", "de", "bcdef"});
  EXPECT_TRUE(set.finds("abcdef", {{0, 4, 2}}, {.kind = Kind::longest}));
  EXPECT_TRUE(set.finds("abcdef", {{0, 3, 0}, {3, 5, 3}}, {.kind = Kind::first}));
}

TEST(Kinds, LongPatternThatFailsLateHidesNoShortOne) {
  EXPECT_TRUE(Comparison({"abcdefg", "b", "cd"})
                  .finds("abcdefX", {{1, 2, 1}, {2, 4, 2}}, {.kind = Kind::longest}));
}

TEST(Patterns, MayHoldAnyByte) {
  EXPECT_TRUE(
      Comparison({"\0"s, "\xFF\0\n"s}).finds("\0\xFF\0\n"s, {{0, 1, 0}, {1, 4, 1}, {2, 3, 0}}));
}

TEST(Patterns, NoneMatchNothing) {
  for (const CaseFolding folding : every_folding) {
    const Comparison set({}, folding);
    EXPECT_TRUE(set.finds("text", {}));
    EXPECT_TRUE(set.agrees_on_tally_and_replace("text"));
    EXPECT_TRUE(set.agrees_streamed({"te", "xt"}));
    EXPECT_TRUE(set.agrees_batched({"te", "xt"}));
  }
}

TEST(Folding, AsciiFoldsOnlyItsLetters) {
  const Comparison set({"aZ", "[", "É"}, CaseFolding::ascii);
  EXPECT_TRUE(set.finds("Az { é É", {{0, 2, 0}, {8, 10, 2}}));
}

TEST(Folding, OffsetsAreThoseOfTheOriginalText) {
  const Comparison set({"ks", "\u2C65"}, CaseFolding::unicode);
  EXPECT_TRUE(set.finds("\u212A\u017F KS \u023A", {{0, 5, 0}, {6, 8, 0}, {9, 11, 1}}));
}

TEST(Folding, IsSimpleAndNotTurkic) {
  const Comparison set({"ß", "i", "σ"}, CaseFolding::unicode);
  EXPECT_TRUE(set.finds("ss\u1E9E", {{2, 5, 0}}));
  EXPECT_TRUE(set.finds("\u0130\u0131I", {{4, 5, 1}}));
  EXPECT_TRUE(set.finds("Σς", {{0, 2, 2}, {2, 4, 2}}));
}

TEST(Folding, FollowsUnicodesTableForEveryCharacter) {
  Patterns cased;
  std::string text;
  for (int32_t code = 1; code < 0x20000; code = code == 0xD7FF ? 0xE000 : code + 1) {
    text += to_utf8(code);
    if (simple_fold(code) != code) cased.push_back(to_utf8(code));
  }
  ASSERT_GT(cased.size(), 1400);
  EXPECT_TRUE(Comparison(cased, CaseFolding::unicode, {{}}).agrees(text));
  // ASCII keys take a shortcut to the characters that fold to them.
  cased.resize(26);
  EXPECT_TRUE(Comparison(cased, CaseFolding::unicode, {{}}).agrees(text));
}

TEST(Folding, NeverLosesAnExactMatchOfBytes) {
  const Comparison set({"\xC3", "\xA9", "\x89\x41"}, CaseFolding::unicode);
  EXPECT_TRUE(set.finds("é \xA9\xC3", {{0, 1, 0}, {1, 2, 1}, {3, 4, 1}, {4, 5, 0}}));
  EXPECT_TRUE(set.finds("ÉA", {{0, 1, 0}, {1, 3, 2}}));
}

TEST(Folding, MakesNoMatchOfAPartOfAFoldedCharacter) {
  EXPECT_TRUE(Comparison({"é", "\xA9"}, CaseFolding::unicode).finds("É", {{0, 2, 0}}));
}

TEST(Words, BoundaryAppliesBeforeTheKindChooses) {
  const Comparison set({"new york", "new"});
  for (const Kind kind : every_kind) {
    EXPECT_TRUE(set.finds("new yorker", {{0, 3, 1}}, {.kind = kind, .boundary = Boundary::word}));
  }
}

TEST(Words, AreMadeOfLettersMarksDigitsAndUnderscores) {
  const Comparison set({"a"});
  for (const std::string neighbour : {"b", "7", "_", "é", "\u0301", "\u0663", "中"}) {
    EXPECT_TRUE(set.finds("a" + neighbour + "a", {}, {.boundary = Boundary::word}));
  }
  for (const std::string neighbour : {" ", "-", "²", "\u2014", "\xFF", "\xC3"}) {
    const uint64_t second = 1 + neighbour.size();
    EXPECT_TRUE(set.finds("a" + neighbour + "a", {{0, 1, 0}, {second, second + 1, 0}},
                          {.boundary = Boundary::word}));
  }
}

TEST(Words, FollowTheCallersRules) {
  const Comparison set({"a"});
  const auto with = [](const WordRules& rules) {
    return ScanOptions{.boundary = Boundary::word, .words = rules};
  };
  EXPECT_TRUE(set.finds("éa ba", {{2, 3, 0}}, with({.ascii = true})));
  EXPECT_TRUE(set.finds("-a a-", {{3, 4, 0}}, with({.extra_left = "-"})));
  EXPECT_TRUE(set.finds("-a a-", {{1, 2, 0}}, with({.extra_right = "-"})));
  EXPECT_TRUE(set.finds("a\u2014 a\u2013", {{5, 6, 0}}, with({.extra_right = "\u2014"})));
}

TEST(Lines, FollowTheCallersRules) {
  const Comparison set({"a"});
  const auto with = [](const LineRules& rules) {
    return ScanOptions{.boundary = Boundary::line, .lines = rules};
  };
  const std::string text = "\uFEFFa\na\r\naa\n\uFEFFa\na\r\r\na";
  EXPECT_TRUE(set.finds(text, {{3, 4, 0}, {5, 6, 0}, {20, 21, 0}}, with({})));
  EXPECT_TRUE(set.finds(text, {{3, 4, 0}, {20, 21, 0}}, with({.ignore_carriage_return = false})));
  EXPECT_TRUE(set.finds(text, {{5, 6, 0}, {20, 21, 0}}, with({.ignore_byte_order_mark = false})));
  EXPECT_TRUE(set.finds("a\0a\na"s, {{0, 1, 0}}, with({.terminator = '\0'})));
}

TEST(Tally, CountsEachPatternUnderTheKind) {
  const Index index({"a", "aa", "b", "a"});
  EXPECT_EQ(index.tally("aaa"), (std::vector<uint64_t>{3, 2, 0, 3}));
  EXPECT_EQ(index.tally("aaa", {.kind = Kind::longest}), (std::vector<uint64_t>{1, 1, 0, 0}));
}

}  // namespace
}  // namespace manymatch::test
