// What each matching rule means, by example, and what it refuses.
#include "index/compiled_set.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

using namespace std::string_view_literals;

Comparison under(const Rules& rules, Patterns entries, CaseFolding folding = CaseFolding::none) {
  return Comparison(std::move(entries), folding, {{}, {.engine = Engine::dfa}}, rules);
}

Patterns listed(const Index& index, std::string_view (Index::*read)(size_t) const) {
  Patterns all;
  for (size_t pattern = 0; pattern < index.size(); ++pattern)
    all.emplace_back((index.*read)(pattern));
  return all;
}

AssertionResult refuses_set(const Rules& rules, const Patterns& entries, std::string_view cause) {
  return refuses([&] { Index(to_list(entries), with_rules(rules)); }, ErrorCode::invalid_argument,
                 cause);
}

TEST(Rules, WildcardsStandForAnyDigit) {
  const Comparison set = under({.hex = true}, {"4D 5a ?? 0?", "?? ?? 03"});
  EXPECT_TRUE(set.finds("MZ\x90\x10MZ\n\x03", {{4, 8, 0}, {5, 8, 1}}));
  EXPECT_TRUE(set.finds("Z\x03MZ\n", {}));
  EXPECT_EQ(listed(set.indexes().front(), &Index::pattern), (Patterns{"4d5a??0?", "????03"}));
}

TEST(Rules, SignaturesComeInOrderHoweverFarTheirAnchorsLie) {
  const Comparison set = under({.hex = true}, {std::string(1500, '?') + "61", "61??", "6?61"});
  EXPECT_TRUE(set.agrees_in_every_kind(std::string(3000, 'a')));
}

TEST(Rules, WhatIsComparedInFullHasALimitUnlessItWasSaved) {
  const auto repeated = [](std::string_view unit, size_t times) {
    std::string all;
    for (; times > 0; --times) all += unit;
    return Patterns{all};
  };
  const auto is_too_long = [](const Patterns& entries, const CompileOptions& options) {
    return refuses([&] { Index(entries, options); }, ErrorCode::limit_exceeded, "8192 bytes");
  };
  const CompileOptions wide{.case_folding = CaseFolding::unicode, .wide = true};
  EXPECT_TRUE(is_too_long(repeated("61??", 4097), {.hex = true}));
  EXPECT_TRUE(is_too_long(repeated("\u0436", 4097), wide));
  EXPECT_FALSE(is_too_long(repeated("61??", 4096), {.hex = true}));
  EXPECT_FALSE(is_too_long(repeated("6162", 4097), {.hex = true}));
  EXPECT_FALSE(is_too_long(repeated("ab", 4097), wide));
  const Index older = Index::load(DATA_FOLDER "/ca18850/command-long-signature.mmi");
  EXPECT_EQ(Index::deserialize(older.serialize()).count(std::string(8201, 'a')), 2);
}

TEST(Rules, WideFormsShareTheirIndexAndAreJudgedInUtf16) {
  const Comparison set = under({.wide = true}, {"cmd", "\u0416\u0441"}, CaseFolding::unicode);
  EXPECT_TRUE(
      set.finds("\x90"
                "c\0M\0d\0 cmd"sv,
                {{1, 7, 0}, {8, 11, 0}}));
  EXPECT_TRUE(set.finds(to_utf16le("\u0436\u0421 \u0416\u0461"), {{0, 4, 1}}));
  EXPECT_TRUE(set.finds(to_utf16le("xcmd cmd"), {{10, 16, 0}}, {.boundary = Boundary::word}));
}

TEST(Rules, EachPatternMayHaveItsOwnCase) {
  const Comparison set({"us\u00E9", "us\u00E9", "us\u00E9"}, CaseFolding::unicode, every_engine(),
                       {}, {LetterCase::exact, LetterCase::ignore_ascii, LetterCase::as_set});
  EXPECT_TRUE(set.finds("US\u00C9US\u00E9us\u00E9", {{0, 4, 2}, {4, 8, 1}, {8, 12, 0}},
                        {.kind = Kind::first}));
}

TEST(Rules, MixedCaseTakesOnePassWhereVerifyingIsCheap) {
  const auto passes = [](const Patterns& exact) {
    PatternList list{"it"};
    for (const std::string& each : exact) list.add(each, {}, LetterCase::exact);
    return Index(list, {CaseFolding::unicode}).compiled().finders.size();
  };
  EXPECT_EQ(passes({"IT", "It", "iT", "\u00C9", std::string(64, 'A')}), 1);
  EXPECT_EQ(passes({"IT", "It", "iT", "IT"}), 2);
  EXPECT_EQ(passes({std::string(65, 'A')}), 2);
  EXPECT_EQ(passes({"\xC3"}), 2);
}

TEST(Rules, QuotaCountsAfterTheKindAndLinesBeforeIt) {
  const Comparison set({"a\nb", "a", "b"});
  EXPECT_TRUE(set.finds("a\nb a\nb b", {{0, 3, 0}, {8, 9, 2}},
                        {.kind = Kind::longest, .max_per_pattern = 1}));
  EXPECT_TRUE(
      set.finds("a\nb", {{0, 1, 1}, {2, 3, 2}}, {.kind = Kind::longest, .within_lines = true}));
}

TEST(Rules, QuotaStartsAfreshWithEachText) {
  const Index index({"a"});
  Scanner scanner(index, {.max_per_pattern = 1});
  Stream stream(index, scanner.options());
  MatchList streamed;
  for (size_t texts = 1; texts <= 2; ++texts) {
    EXPECT_EQ(scanner.count("aaa"), 1);
    stream.feed("aaa", collect_into(streamed));
    stream.finish(collect_into(streamed));
    EXPECT_EQ(streamed.size(), texts);
  }
}

TEST(Rules, NgramsAreNumberedInOrderAndLabelledByTheirEntry) {
  PatternList list{"One, two\u3000- three"};
  list.add("alone", "short");
  const Index index(list, with_rules({{.punctuation = true, .spaces = true}, 2}));
  EXPECT_EQ(listed(index, &Index::pattern), (Patterns{"One two", "two three", "alone"}));
  EXPECT_EQ(listed(index, &Index::label), (Patterns{"1", "1", "short"}));
  EXPECT_EQ(index.info().entries, 2);
}

TEST(Rules, EachCharacterOfAScriptWithoutSpacesIsAWordOfAnNgram) {
  const Comparison set = under({.ngrams = 2}, {"火车ab ดีด"});
  EXPECT_EQ(listed(set.indexes().front(), &Index::pattern),
            (Patterns{"火车", "车ab", "ab ดี", "ดีด"}));
  EXPECT_TRUE(
      set.finds("x火车abc ดีดี 车ab开", {{1, 7, 0}, {24, 29, 1}}, {.boundary = Boundary::word}));
}

TEST(Rules, KmersLeaveOutNAndHaveTwoSpellingsOfTheOtherStrand) {
  const Comparison set = under({.kmers = 4, .both_strands = true}, {"AACCgNAAA", "NNNN", "AC"});
  const Index& index = set.indexes().front();
  EXPECT_EQ(listed(index, &Index::pattern), (Patterns{"AACC", "GGTT", "ACCg", "cGGT", "AC", "GT"}));
  EXPECT_EQ(listed(index, &Index::label), (Patterns{"1", "1", "1", "1", "3", "3"}));
  EXPECT_TRUE(
      set.finds("ggtt GGUU GGTU", {{0, 4, 1}, {5, 9, 1}, {11, 13, 5}}, {.kind = Kind::longest}));
}

TEST(Rules, BasesMatchInAnyCaseWithTOrU) {
  for (const unsigned kmers : {0, 5}) {
    const Comparison set = under({.kmers = kmers, .both_strands = true}, {"GAUUA", "CUUTT"});
    EXPECT_EQ(listed(set.indexes().front(), &Index::pattern),
              (Patterns{"GAUUA", "TAATC", "CUUTT", "AAAAG"}));
    EXPECT_TRUE(set.finds("gaTTA UAAUC CUUTT CTTTT GAUTA",
                          {{0, 5, 0}, {6, 11, 1}, {12, 17, 2}, {18, 23, 2}}));
  }
  const Index in_hex({"41 43"}, {.both_strands = true, .hex = true});
  EXPECT_EQ(listed(in_hex, &Index::pattern), (Patterns{"4143", "4754"}));
  EXPECT_EQ(in_hex.find_all("GU"), (MatchList{{0, 2, 1}}));
}

TEST(Rules, AnEntryMatchesComposedOrDecomposed) {
  const Comparison set = under({.canonical = true}, {"caf\u00E9", "\u1112\u1161\u11AB\xFF"});
  EXPECT_TRUE(set.finds("cafe\u0301 caf\u00E9 \uD55C\xFF", {{0, 6, 0}, {7, 12, 0}, {13, 17, 1}}));
}

TEST(Rules, AnEntryMatchesAsJsonAndCsvEscapeIt) {
  const Comparison set = under({.escapes = true}, {"\"\u00E9\"/\U0001F600<"});
  for (const std::string_view text :
       {R"(\"é\"/😀<)", R"(\"\u00e9\"/\ud83d\ude00<)", R"(\"\u00E9\"/\uD83D\uDE00<)",
        R"(\"\u00e9\"\/\ud83d\ude00<)", R"(\"é\"/😀\u003c)",
        R"(\u0022\u00E9\u0022/\uD83D\uDE00\u003C)", R"(""é""/😀<)"}) {
    EXPECT_TRUE(set.finds(text, {{0, text.size(), 0}}));
  }
}

TEST(Rules, APlaceIsReportedOnceAndALeftmostKindTakesTheLongerSpelling) {
  const Comparison set = under({.escapes = true}, {"\u00E9", "a\\"}, CaseFolding::unicode);
  EXPECT_TRUE(set.finds(R"(\u00E9 a\\)", {{0, 6, 0}, {7, 9, 1}, {7, 10, 1}}));
  EXPECT_TRUE(set.finds(R"(a\\)", {{0, 3, 1}}, {.kind = Kind::first}));
}

TEST(Rules, SpellingsThatAreAllAlikeAddNothing) {
  const Patterns entries{"oak", "red elm"};
  EXPECT_EQ(Index(entries, {.canonical = true, .escapes = true}).info().index_bytes,
            Index(entries).info().index_bytes);
}

TEST(Rules, KmersAreNotStoredAsCopies) {
  const std::string genome = Generator().string(alphabet_of("ACGT"), 100'000);
  const Index index({genome}, with_rules({.kmers = 101, .both_strands = true}));
  EXPECT_LT(index.info().index_bytes, 20 * index.size());
  EXPECT_EQ(index.count(genome), index.size() / 2);
}

TEST(Rules, FaultsNameTheEntryOrTheRules) {
  EXPECT_TRUE(refuses_set({.hex = true}, {"00", "4d 5"}, "pattern 1 is bad hex: column 4"));
  EXPECT_TRUE(refuses_set({.hex = true}, {"4 d"}, "pattern 0 is bad hex: column 1"));
  EXPECT_TRUE(refuses_set({.hex = true}, {"4? ?d"}, "pattern 0 needs one whole byte"));
  EXPECT_TRUE(refuses_set({{.punctuation = true, .spaces = true}}, {"a", ". -"},
                          "pattern 1 normalises to nothing"));
  EXPECT_TRUE(refuses_set({.kmers = 2, .both_strands = true}, {"AC", "AxC"},
                          "pattern 1 has no other strand: column 2"));
  EXPECT_TRUE(refuses_set({.both_strands = true}, {"AC", "ACx"},
                          "pattern 1 has no other strand: column 3"));
  EXPECT_TRUE(
      refuses_set({.hex = true, .escapes = true}, {"00"}, "escapes cannot be combined with hex"));
  EXPECT_TRUE(
      refuses_set({.ngrams = 2, .hex = true}, {"00"}, "ngrams cannot be combined with hex"));
  EXPECT_TRUE(refuses_set({.normalize = {.nfkc = true}, .wide = true}, {"a"},
                          "wide cannot be combined with normalize"));
  EXPECT_TRUE(refuses([] { Index({"AC"}, with_rules({.kmers = max_kmer_length + 1})); },
                      ErrorCode::limit_exceeded, "kmers is 1025"));
}

TEST(Rules, AnEmptyListMatchesNothing) {
  for (const Rules& rules : {Rules{{.spaces = true}, 2}, Rules{.kmers = 3, .both_strands = true},
                             Rules{.hex = true, .wide = true}, Rules{.indicators = true}}) {
    EXPECT_TRUE(under(rules, {}).finds("some text", {}));
  }
}

}  // namespace
}  // namespace manymatch::test
