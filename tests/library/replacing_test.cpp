// Replacing, on cases that are spelled out. Comparison checks it on every random one.
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

using namespace std::string_literals;

std::string with_labels(const std::vector<std::pair<std::string, std::string>>& entries,
                        std::string_view text, const CompileOptions& options = {},
                        Kind kind = Kind::all) {
  PatternList list;
  for (const auto& [pattern, label] : entries) list.add(pattern, label);
  const Index index(list, options);
  return index.replace(text, [&](uint32_t pattern) { return index.label(pattern); }, {kind});
}

TEST(Replacing, OverlappingMatchesLeaveNothing) {
  EXPECT_EQ(with_labels({{"Red Oak", "*"}, {"Oak Street", "*"}}, "at Red Oak Street."), "at *.");
  EXPECT_EQ(with_labels({{"Red Oak", "A"}, {"Oak Street", "B"}, {"Oak", "C"}}, "Red Oak Street"),
            "AB");
}

TEST(Replacing, TheFewestMatchesCoverASpan) {
  EXPECT_EQ(with_labels({{"ab", "1"}, {"bc", "2"}, {"cd", "3"}}, "abcd"), "13");
  EXPECT_EQ(with_labels({{"abc", "1"}, {"cd", "2"}, {"bcd", "3"}, {"bcd", "4"}}, "abcd"), "13");
}

TEST(Replacing, MatchesThatOnlyTouchStayTwo) {
  EXPECT_EQ(with_labels({{"ab", "X"}}, "abab"), "XX");
}

TEST(Replacing, ALeftmostKindTranslates) {
  EXPECT_EQ(
      with_labels({{"Red Oak", "*"}, {"Oak Street", "*"}}, "Red Oak Street", {}, Kind::longest),
      "* Street");
  EXPECT_EQ(with_labels({{"ab", "0"}, {"abc", "1"}, {"cd", "2"}}, "-abcd-", {}, Kind::first),
            "-02-");
}

TEST(Replacing, AWideMatchGetsAWideReplacement) {
  EXPECT_EQ(with_labels({{"ab", "é"}}, "ab a\0b\0"s, {.wide = true}), "é \xE9\0"s);
  EXPECT_EQ(with_labels({{"中", "X"}}, "中 \x2D\x4E", {.wide = true}), "X X\0"s);
  EXPECT_EQ(with_labels({{"61 ?2", "X"}}, "ab a\0b\0"s, {.hex = true, .wide = true}), "X X\0"s);
}

TEST(Replacing, ARewriterShowsWhatWasMatched) {
  const Index index({"oak"}, {.case_folding = CaseFolding::ascii});
  Rewriter initial(index, [](uint32_t, std::string_view matched) { return matched.substr(0, 1); });
  const std::string_view text = "Oak or oak";
  std::string out;
  initial.add(index.find_all(text), {text}, out);
  initial.finish(text.size(), {text}, out);
  EXPECT_EQ(out, "O or o");
}

}  // namespace
}  // namespace manymatch::test
