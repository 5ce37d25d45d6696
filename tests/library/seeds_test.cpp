// The rules `mismatches` and `iupac`: what they mean and refuse, and that each plan of seeds finds
// all that it must. rules_random_test.cpp has them in every way of scanning.
#include "scan/scanner_state.hpp"
#include "seeds/seed_finder.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

Comparison inexact_set(const Rules& rules, Patterns entries) {
  return Comparison(std::move(entries), CaseFolding::none, {{}}, rules);
}

Patterns random_oligos(Generator& random, size_t count, size_t length) {
  Patterns oligos(count);
  const Alphabet bases = alphabet_of("ACGT");
  for (std::string& oligo : oligos) oligo = random.string(bases, length);
  return oligos;
}

TEST(Seeds, ReportEachPlaceOnceWithItsDistance) {
  const Comparison set = inexact_set({.mismatches = 1}, {"GATTACA"});
  EXPECT_TRUE(set.finds("GATTACA GATTTCA GCTTTCA gATTACa", {{0, 7, 0}, {8, 15, 0}}));
  EXPECT_EQ(set.indexes().front().distance(0, "GATTTCA"), 1U);
  EXPECT_TRUE(refuses([&] { set.indexes().front().distance(0, "GA"); }, ErrorCode::invalid_argument,
                      "has 7 bytes, not 2"));
  EXPECT_EQ(Index({"a"}, {.case_folding = CaseFolding::ascii}).distance(0, "A"), 0U);
}

TEST(Seeds, TakeNoLineEndForAMismatchWithinLines) {
  const Comparison set = inexact_set({.mismatches = 1}, {"abcd"});
  EXPECT_TRUE(set.finds("abc\nabc\r\n", {{0, 4, 0}, {4, 8, 0}}));
  EXPECT_TRUE(set.finds("abc\nabc\r\n", {}, {.within_lines = true}));
}

TEST(Seeds, KnowEachCodeOfIupac) {
  const std::vector<std::pair<std::string, std::string>> meanings{
      {"A", "A"},    {"C", "C"},    {"G", "G"},   {"T", "TU"},   {"U", "TU"}, {"R", "AG"},
      {"Y", "CTU"},  {"S", "CG"},   {"W", "ATU"}, {"K", "GTU"},  {"M", "AC"}, {"B", "CGTU"},
      {"D", "AGTU"}, {"H", "ACTU"}, {"V", "ACG"}, {"N", "ACGTU"}};
  const std::string letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-.";
  for (const auto& [code, bases] : meanings) {
    MatchList expected;
    for (const char base : bases)
      expected.push_back({letters.find(base), letters.find(base) + 1, 0});
    EXPECT_TRUE(inexact_set({.iupac = true}, {code}).finds(letters, expected));
  }
}

TEST(Seeds, RefuseByName) {
  const auto refuses_entry = [](std::string_view entry, const CompileOptions& options,
                                std::string_view cause, bool is_limit = false) {
    return refuses([&] { Index({entry}, options); },
                   is_limit ? ErrorCode::limit_exceeded : ErrorCode::invalid_argument, cause);
  };
  EXPECT_TRUE(refuses_entry("AC", {.mismatches = 2}, "would match everywhere"));
  EXPECT_TRUE(refuses_entry("ACGTA", {.mismatches = 4}, "mismatches is 4; the limit is 3", true));
  EXPECT_TRUE(refuses_entry(std::string(8193, 'A'), {.iupac = true}, "limit of 8192", true));
  EXPECT_TRUE(refuses_entry("AC-T", {.iupac = true}, "column 3 is not a nucleotide"));
  EXPECT_TRUE(refuses_entry("ACGT", {.kmers = 3, .mismatches = 1}, "combined with kmers"));
  EXPECT_TRUE(refuses_entry("ACGT", {.engine = Engine::dfa, .iupac = true}, "a named engine"));
  EXPECT_TRUE(refuses_entry("caf\u00E9", {.case_folding = CaseFolding::unicode, .mismatches = 1},
                            "ask for ASCII only"));
}

// Larger lists take more pieces. Every way of placing the mismatches is tried on one pattern.
TEST(Seeds, SurviveAnyMismatchesUnderEachPlan) {
  constexpr size_t length = 14;
  Generator random;
  std::set<size_t> seed_counts;
  for (const auto& [mismatches, count] :
       {std::pair{1U, 1U}, {1U, 8000U}, {2U, 300U}, {2U, 8000U}, {3U, 1U}, {3U, 8000U}}) {
    const Patterns oligos = random_oligos(random, count, length);
    const Index index(oligos, {.mismatches = mismatches});
    seed_counts.insert(std::get<SeedFinder>(index.compiled().finders.front()).seeds.size());
    for (uint32_t changed = 0; changed < 1U << length; ++changed) {
      const auto distance = static_cast<unsigned>(std::popcount(changed));
      if (distance > mismatches + 1) continue;
      std::string text = oligos[0];
      for (size_t at = 0; at < length; ++at) {
        while ((changed >> at & 1) != 0 && text[at] == oligos[0][at])
          text[at] = random.pick(std::string_view("ACGTN"));
      }
      ASSERT_EQ(std::ranges::count(index.find_all(text), 0U, &Match::pattern),
                distance <= mismatches)
          << text << " for " << oligos[0] << " among " << count;
    }
  }
  EXPECT_GE(seed_counts.size(), 4U);
}

TEST(Seeds, ServePatternsOfManyLengthsAndDegeneracies) {
  Generator random;
  Patterns entries;
  for (const size_t length : {6, 20, 45}) {
    std::ranges::copy(random_oligos(random, length == 6 ? 1 : 150, length),
                      std::back_inserter(entries));
  }
  std::string text;
  for (size_t entry = 0; entry < entries.size(); entry += 15) {
    text += entries[entry];
    entries[entry].replace(random.number(0, entries[entry].size() - 5), 5, "NNNNN");
  }
  const Comparison set = inexact_set({.mismatches = 2, .iupac = true}, entries);
  EXPECT_GT(set.indexes().front().compiled().finders.size(), 2U);
  EXPECT_TRUE(set.agrees(text));
}

TEST(Seeds, ProbeOnlyWherePlacementsAllow) {
  Generator random;
  const Patterns guides = random_oligos(random, 100, 20);
  const Patterns reads = random_oligos(random, 50, 300);
  const Pieces pieces(reads.begin(), reads.end());
  const auto work_with = [&](Placement placement) {
    Scanner scanner(
        Index(to_list(guides, {}, std::vector(guides.size(), placement)), {.mismatches = 2}),
        {.threads = 1});
    scanner.count_batch(Records(pieces));
    return scanner.state().workspace->work.spent();
  };
  EXPECT_LT(20 * work_with({30, 50}), work_with({}));
}

TEST(Seeds, StopWithinABlock) {
  const Index index(Patterns(200, std::string(2000, 'A') + "NN"), {.mismatches = 1});
  int questions = 0;
  EXPECT_FALSE(index.find(std::string(2100, 'A'), [](auto) { return true; },
                          {.keep_going = [&] { return ++questions < 2; }}));
}

}  // namespace
}  // namespace manymatch::test
