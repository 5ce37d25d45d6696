// Each rule either gives the naive matcher's result on a GPU, or is refused by name.
#include "gpu_comparison.hpp"

namespace manymatch::test {
namespace {

// By every way into the back end.
void expect_refusal(const Index& index, std::string_view name) {
  const UploadedText uploaded("a");
  const Pieces pieces{"a", "b"};
  for (const auto& call : std::vector<std::function<void()>>{
           [&] { index.count("a", on_gpu()); }, [&] { index.tally("a", on_gpu()); },
           [&] { index.find_all("a", on_gpu()); }, [&] { index.contains("a", on_gpu()); },
           [&] { index.count_batch(Records(pieces), on_gpu()); },
           [&] { cuda::find_all(index, uploaded.get()); }}) {
    EXPECT_TRUE(refuses(call, ErrorCode::device, name)) << name;
  }
}

TEST_F(Gpu, RulesWithoutAKernelAreRefusedByName) {
  expect_refusal(Index({"a"}, {.case_folding = CaseFolding::unicode}), "Unicode");
  expect_refusal(Index({"a"}, {.engine = Engine::wu_manber}), "wu-manber");
  expect_refusal(Index({"a"}, {.normalize = {.typography = true}}), "normalising");
  expect_refusal(Index({"61?2"}, {.hex = true}), "wildcards");
  expect_refusal(Index({"ab"}, {.wide = true}), "wide");
  expect_refusal(Index({"a.example"}, {.indicators = true}), "indicators");
  expect_refusal(Index({"ab"}, {.short_texts = true}), "short_texts");
  expect_refusal(Index({"ACGTACGT"}, {.mismatches = 1}), "mismatches");
  expect_refusal(Index({"ACGTNCGT"}, {.iupac = true}), "iupac");
  expect_refusal(Index({"ACGTACGTTGCAACGTACGTTGCA"}, {.kmers = 21}), "k-mers");
}

TEST_F(Gpu, ALetterCaseOrPlacementForEachPatternIsRefusedByName) {
  PatternList cased{"ab"};
  cased.add("cd", {}, LetterCase::ignore_ascii);
  expect_refusal(Index(cased), "letter case");
  PatternList placed{"ab"};
  placed.add("cd", {}, LetterCase::as_set, {.max_end = 4});
  expect_refusal(Index(placed), "placements");
}

TEST_F(Gpu, RulesThatOnlyChangeThePatternsAreServed) {
  const std::string text = "caf\u00E9 cafe\u0301 ACGTTGCA acguu ab";
  for (const auto& [rules, entries] :
       {std::pair{Rules{.canonical = true}, Patterns{"caf\u00E9", "e\u0301", "ab"}},
        std::pair{Rules{.hex = true}, Patterns{"61 62", "6361"}},
        std::pair{Rules{.kmers = 4, .both_strands = true}, Patterns{"ACGTTG", "TGCAA"}}}) {
    const Comparison set(entries, CaseFolding::none,
                         {{.engine = Engine::filter}, {.engine = Engine::dfa}}, rules);
    ASSERT_FALSE(set.naive().find_all(text).empty());
    EXPECT_TRUE(set.agrees_in_every_kind(text, on_gpu()));
    EXPECT_TRUE(set.agrees_on_tally_and_replace(text, on_gpu()));
  }
}

TEST_F(Gpu, HintsChangeNoResult) {
  Generator random;
  const Alphabet alphabet = alphabet_of("abcdefghijklmnopqrstuvwxyz \n");
  const Patterns patterns = random.patterns(alphabet, {300, 4, 12});
  const std::string text = random.text(patterns, alphabet, 4000, 60);
  const Comparison set(patterns, CaseFolding::none, {{.sample = text}});
  EXPECT_TRUE(set.agrees(text, on_gpu()));
  // A GPU gives all of a line's matches, which is more than it must.
  EXPECT_EQ(set.indexes().front().find_all(text, on_gpu({.first_in_line_suffices = true})),
            set.naive().find_all(text));
}

}  // namespace
}  // namespace manymatch::test
