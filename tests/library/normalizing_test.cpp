// Normalising: Unicode's own test file, the edges of a match, and hostile text.
#include <cstdio>
#include <fstream>
#include <map>
#include <memory>
#include <sstream>

#include "support/characters.hpp"
#include "support/comparison.hpp"
#include "support/naive_normalizer.hpp"
#include "transforms/normalized_text.hpp"

namespace manymatch::test {
namespace {

constexpr Normalization every_step{true, true, true, true, true};

Comparison normalizing(Normalization steps, Patterns entries,
                       CaseFolding folding = CaseFolding::none) {
  return Comparison(std::move(entries), folding, {{}}, {steps});
}

// Each has five spellings, of which the fourth is NFKC and the third NFD of the first. The few with
// an invisible character, which every step drops, are left out.
std::vector<Patterns> unicode_normalization_cases() {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(
      popen("bzcat /usr/share/unicode/NormalizationTest.txt.bz2", "r"), pclose);
  std::vector<Patterns> cases;
  for (std::array<char, 4096> line{};
       std::fgets(line.data(), line.size(), file.get()) != nullptr;) {
    if (line[0] == '#' || line[0] == '@') continue;
    char* at = line.data();
    bool holds_invisible = false;
    for (std::string& spelling : cases.emplace_back(5)) {
      while (*at != ';') {
        const auto code = static_cast<int32_t>(std::strtol(at, &at, 16));
        holds_invisible |= is_invisible(code);
        spelling += to_utf8(code);
      }
      ++at;
    }
    if (holds_invisible) cases.pop_back();
  }
  return cases;
}

TEST(Normalizing, PassesUnicodesNormalizationTest) {
  const std::vector<Patterns> cases = unicode_normalization_cases();
  ASSERT_GT(cases.size(), 19'000) << "it needs Debian's unicode-data and bzip2";
  const Normalizer nfkc = make_normalizer({.nfkc = true}, CaseFolding::none);
  NormalizedText text;
  PatternList composed;
  std::vector<std::string_view> sources;
  for (const Patterns& spellings : cases) {
    for (const std::string& spelling : spellings) {
      ASSERT_EQ(text.of_pattern(nfkc, spelling, best_target()), spellings[3]);
    }
    ASSERT_EQ(manymatch::composed(spellings[0]), spellings[1]);
    ASSERT_EQ(decomposed(spellings[0]), spellings[2]);
    composed.add(spellings[3]);
    sources.push_back(spellings[0]);
  }

  size_t found_whole = 0;
  Index(composed, with_rules({{.nfkc = true}}))
      .find_batch(Records(sources), [&](std::span<const RecordMatch> matches) {
        for (const auto [record, start, end, pattern] : matches) {
          found_whole += pattern == record && end - start == sources[record].size();
        }
        return true;
      });
  EXPECT_EQ(found_whole, cases.size());
}

// What NFKC_Casefold makes of each character that it changes.
std::map<int32_t, std::string> unicode_caseless_forms() {
  std::ifstream lines("/usr/share/unicode/DerivedNormalizationProps.txt");
  std::map<int32_t, std::string> forms;
  for (std::string line; std::getline(lines, line);) {
    const size_t name = line.find("; NFKC_CF;");
    if (name == std::string::npos || line.starts_with('#')) continue;
    std::string form;
    std::istringstream codes(line.substr(name + 10));
    for (int32_t code = 0; codes >> std::hex >> code;) form += to_utf8(code);
    size_t end = 0;
    const int32_t first = std::stoi(line, &end, 16);
    const int32_t last = line[end] == '.' ? std::stoi(line.substr(end + 2), nullptr, 16) : first;
    for (int32_t code = first; code <= last; ++code) forms[code] = form;
  }
  return forms;
}

TEST(Normalizing, NfkcThatIgnoresCaseIsUnicodesNfkcCasefold) {
  const std::map<int32_t, std::string> forms = unicode_caseless_forms();
  ASSERT_GT(forms.size(), 10'000) << "it needs Debian's unicode-data";
  const Normalizer caseless = make_normalizer({.nfkc = true}, CaseFolding::unicode);
  NormalizedText text;
  const auto form_of = [&](const std::string& pattern) {
    return std::string(text.of_pattern(caseless, pattern, best_target()));
  };
  for (const auto& [code, form] : forms) {
    if (form.empty() && !is_invisible(code)) continue;  // It is unassigned.
    ASSERT_EQ(form_of(to_utf8(code)), form) << code;
  }
  for (const Patterns& spellings : unicode_normalization_cases()) {
    for (const std::string& each : spellings) ASSERT_EQ(form_of(each), form_of(spellings[0]));
  }
}

TEST(Normalizing, ALetterThatComposesInOneCaseOnlyMatchesInBoth) {
  for (const CaseFolding folding : {CaseFolding::ascii, CaseFolding::unicode}) {
    EXPECT_TRUE(normalizing({.nfkc = true}, {"\u1E96"}, folding).finds("H\u0331", {{0, 3, 0}}));
  }
}

TEST(Normalizing, AccentsGoButMarksThatSpellAWordStay) {
  const Comparison set =
      normalizing({.accents = true}, {"Lodz", "\u05E9", "\u0643", "\u0915", "\u0E14", "\u304B"});
  EXPECT_TRUE(set.finds("\u0141\u00F3d\u017A\u05E9\u05C1\u0643\u064E",
                        {{0, 7, 0}, {7, 11, 1}, {11, 15, 2}}));
  EXPECT_TRUE(set.finds("\u0915\u0941 \u0E14\u0E35 \u304C", {}));
}

TEST(Normalizing, EveryStepIgnoresInvisibleCharacters) {
  for (const char* const step : {"nfkc", "accents", "punctuation", "spaces", "typography"}) {
    const Comparison set = normalizing(parse_normalization(step), {"oak", "\u200B"});
    EXPECT_TRUE(set.finds("o\u00ADa\u200Bk\uFE0F", {{0, 11, 0}, {4, 7, 1}}));
  }
}

TEST(Normalizing, AJoinerContinuesAWordWithOrWithoutAStep) {
  for (const bool nfkc : {false, true}) {
    EXPECT_TRUE(normalizing({.nfkc = nfkc}, {"a"})
                    .finds("a\u200Cb b\u200Da a", {{12, 13, 0}}, {.boundary = Boundary::word}));
  }
}

TEST(Normalizing, TypographyFindsATermAsWordProcessorsTypeIt) {
  const Comparison set =
      normalizing({.typography = true}, {"Caf\u00E9 d'Or", "\u201Ca-b\u201D", "fi"});
  EXPECT_TRUE(
      set.finds("Cafe\u0301\u00A0\r\nd\u2019Or \"a\u2011b\" \uFB01", {{0, 16, 0}, {17, 24, 1}}));
}

TEST(Normalizing, TypographyIsLeftOutForAnEntryThatItWouldTrim) {
  EXPECT_TRUE(
      normalizing({.typography = true}, {" a ", "\t"}).finds("a a\ta a b", {{3, 4, 1}, {5, 8, 0}}));
  EXPECT_TRUE(
      normalizing({.accents = true, .typography = true}, {"\u00E9 "}).finds("e\te ", {{2, 4, 0}}));
  const Comparison pairs({" a b c", " "}, CaseFolding::none, {{}}, {{.typography = true}, 2});
  EXPECT_TRUE(pairs.finds("a\tb ", {{0, 3, 0}, {3, 4, 2}}));
}

TEST(Normalizing, TreatsEveryCharacterAsTheNaiveStepsDo) {
  const Normalizer normalizer = make_normalizer(every_step, CaseFolding::unicode);
  NormalizedText text;
  for (int32_t code = 0x80; code < 0x3400; ++code) {
    const std::string pattern = "1" + to_utf8(code) + "1";
    std::string form(text.of_pattern(normalizer, pattern, best_target()));
    std::ranges::transform(form, form.begin(), ascii_lower);
    ASSERT_EQ(form, normalize_pattern(pattern, every_step, CaseFolding::unicode)) << code;
  }
}

TEST(Normalizing, MatchesCoverWholeCharactersWithTheirMarks) {
  const Comparison set = normalizing({.nfkc = true}, {"caf\u00E9", "f", "fi", "cafe", "\uD558"});
  EXPECT_TRUE(set.finds("cafe\u0301", {{0, 6, 0}, {2, 3, 1}}));
  EXPECT_TRUE(set.finds("\uFB01", {{0, 3, 2}}));
  EXPECT_TRUE(set.finds("\u1112\u1161\u11AB \uD558\u3160", {{10, 13, 4}}));
  EXPECT_TRUE(normalizing({.accents = true}, {"sao"}, CaseFolding::unicode)
                  .finds("S\u00C3O\u0323!", {{0, 6, 0}}));
}

TEST(Normalizing, ACharacterThatIsCutShortTakesNoByteWithIt) {
  const std::string cut_then_nul("\xC3\0", 2);
  const Comparison set = normalizing({.nfkc = true}, {cut_then_nul.substr(1), "\xC3"});
  EXPECT_TRUE(set.agrees_batched({"\xC3", cut_then_nul}));
}

TEST(Normalizing, WhatIsDroppedLiesOnlyInsideAMatch) {
  const Comparison set = normalizing(every_step, {" new york. "});
  EXPECT_TRUE(set.finds("(new -\r\n yo-rk).", {{1, 14, 0}}));
  EXPECT_TRUE(set.finds("new\nyork", {}, {.within_lines = true}));
  EXPECT_TRUE(set.finds("re-new york renew york", {{3, 11, 0}}, {.boundary = Boundary::word}));
}

TEST(Normalizing, WhatIsDroppedMayLieBetweenAMatchAndItsBoundary) {
  const Comparison set = normalizing(every_step, {"_a, b."});
  EXPECT_TRUE(set.finds(" \u00BFa b?\r\na b c", {{3, 6, 0}}, {.boundary = Boundary::line}));
  EXPECT_TRUE(set.finds("_a b_ c_a b", {{1, 4, 0}}, {.boundary = Boundary::word}));
  for (const size_t dots : {256, 257}) {
    for (const std::string& line :
         {std::string(dots, '.') + "a b", "a b" + std::string(dots, '.')}) {
      const std::string text = "x\n" + line + "\nx";
      const ScanOptions options{.boundary = Boundary::line, .block_size = 16};
      EXPECT_EQ(set.indexes().front().count(text, options), dots == 256);
      EXPECT_TRUE(set.agrees_streamed(Generator().cut(text, 9), options));
    }
  }
}

TEST(Normalizing, AMatchHasALimitedExcess) {
  const Comparison set = normalizing(every_step, {"a b"});
  for (const size_t excess : {max_normalized_excess, max_normalized_excess + 1}) {
    const std::string text = std::string(60'000, '.') + "a " + std::string(excess, ' ') + "b c";
    const MatchList expected{{60'000, 60'003 + excess, 0}};
    const Index& index = set.indexes().front();
    MatchList streamed;
    Stream stream(index);
    for (const std::string_view piece : Generator().cut(text, 9000))
      stream.feed(piece, collect_into(streamed));
    stream.finish(collect_into(streamed));
    EXPECT_EQ(streamed, excess == max_normalized_excess ? expected : MatchList{});
    EXPECT_EQ(index.find_all(text), streamed);
  }
}

// Quadratic work on any of these would take hours.
TEST(Normalizing, EndlessRunsStayLinear) {
  const Index index({"a b", "b"}, with_rules({every_step}));
  for (const std::string_view unit : {" ", ".", ". ", "\u0301\u0323", " \u0301", "\u3000"}) {
    std::string text = "a ";
    while (text.size() < (1 << 20)) text += unit;
    text += " b";
    EXPECT_EQ(index.find_all(text), (MatchList{{text.size() - 1, text.size(), 1}}));
  }
}

}  // namespace
}  // namespace manymatch::test
