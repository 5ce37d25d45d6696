// What an index says about itself, how it partitions a set, and what it refuses.
#include <algorithm>
#include <set>

#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

// Distinct cuts of 6 to 14 bytes from a text with English's uneven letters and recurring words.
Patterns prose_like(size_t count) {
  Generator random;
  const Alphabet letters = alphabet_of("eeeeeetttttaaaaoooiiinnnsssrrrhhllddcumwfgypbvkTAS,.");
  std::vector<std::string> words(8000);
  for (std::string& word : words) word = random.string(letters, random.number(2, 9)) + ' ';
  std::string text;
  while (text.size() < 1'000'000) text += words[random.number(0, random.number(0, 7999))];
  std::set<std::string> cuts;
  while (cuts.size() < count) {
    const size_t start = random.number(0, text.size() - 14);
    cuts.insert(text.substr(start, random.number(6, 14)));
  }
  return {cuts.begin(), cuts.end()};
}

std::vector<PartitionInfo> partitions_of(const Patterns& patterns, unsigned count) {
  const CompileOptions options{
      .engine = Engine::dfa, .partitions = count, .dfa_memory_budget = 1 << 20};
  return Index(to_list(patterns), options).info().partitions;
}

size_t sum_of(const std::vector<PartitionInfo>& partitions, size_t PartitionInfo::*field) {
  size_t sum = 0;
  for (const PartitionInfo& partition : partitions) sum += partition.*field;
  return sum;
}

double imbalance_of(const std::vector<PartitionInfo>& partitions) {
  const auto [least, most] = std::ranges::minmax(partitions, {}, &PartitionInfo::pattern_bytes);
  return 1 - static_cast<double>(least.pattern_bytes) / static_cast<double>(most.pattern_bytes);
}

TEST(Partitions, AreBalancedWithinTheThreshold) {
  for (const auto& [count, threshold] : {std::pair{5000, 0.15}, {50'000, 0.10}}) {
    const Patterns patterns = prose_like(count);
    for (const unsigned parts : {4, 8}) {
      const std::vector<PartitionInfo> partitions = partitions_of(patterns, parts);
      ASSERT_EQ(partitions.size(), parts);
      EXPECT_EQ(sum_of(partitions, &PartitionInfo::patterns), patterns.size());
      EXPECT_LE(imbalance_of(partitions), threshold) << count << " patterns in " << parts;
    }
  }
}

TEST(Partitions, FourHoldAtMostOnePercentMoreStatesThanOne) {
  const Patterns patterns = prose_like(50'000);
  const size_t whole = sum_of(partitions_of(patterns, 1), &PartitionInfo::states);
  const size_t split = sum_of(partitions_of(patterns, 4), &PartitionInfo::states);
  EXPECT_GE(split, whole);
  EXPECT_LE(split, whole + whole / 100);
}

TEST(Partitions, AreBalancedWhenAllPatternsShareAFirstByte) {
  Patterns patterns = prose_like(2000);
  for (std::string& pattern : patterns) pattern.insert(0, "x");
  const std::vector<PartitionInfo> partitions = partitions_of(patterns, 4);
  ASSERT_EQ(partitions.size(), 4);
  EXPECT_LE(imbalance_of(partitions), 0.15);
}

TEST(Partitions, MayOutnumberThePatterns) {
  const Comparison set({"ab", "b", "ab"}, CaseFolding::none, {{.partitions = max_partitions}});
  EXPECT_TRUE(set.agrees_in_every_kind("abab"));
  const IndexInfo info = set.indexes().front().info();
  EXPECT_EQ(info.engine, Engine::dfa);
  EXPECT_EQ(sum_of(info.partitions, &PartitionInfo::patterns), 2);
  EXPECT_EQ(sum_of(info.partitions, &PartitionInfo::pattern_bytes), 3);
}

TEST(Info, NamesTheEngineInUse) {
  EXPECT_NE(Index({"word"}).info().engine, Engine::automatic);
  for (const Engine engine : {Engine::filter, Engine::dfa, Engine::wu_manber}) {
    const IndexInfo info = Index({"word"}, {.engine = engine}).info();
    EXPECT_EQ(info.engine, engine);
    EXPECT_EQ(info.partitions.size(), engine == Engine::dfa ? 1 : 0);
    EXPECT_EQ(info.longest_match, 4);
    EXPECT_GT(info.index_bytes, 0);
  }
}

TEST(Info, WuManberIsChosenOnlyWhereItCanSkip) {
  PatternList runs;
  for (size_t before = 8; before < 40; ++before) {
    for (size_t after = 8; after < 40; ++after) {
      runs.add(std::string(before, 'a') + 'b' + std::string(after, 'a'));
    }
  }
  EXPECT_EQ(Index(runs).info().engine, Engine::filter);
}

TEST(Info, LongestMatchAllowsForWiderCaseVariants) {
  const IndexInfo info = Index({"kk"}, {.case_folding = CaseFolding::unicode}).info();
  EXPECT_EQ(info.case_folding, CaseFolding::unicode);
  EXPECT_GE(info.longest_match, std::string_view("\u212A\u212A").size());
}

TEST(Info, MemoryBudgetShrinksTheDfa) {
  const PatternList patterns = to_list(prose_like(5000));
  const Index full(patterns, {.engine = Engine::dfa});
  const Index compact(patterns, {.engine = Engine::dfa, .dfa_memory_budget = 1000});
  EXPECT_LT(compact.info().index_bytes, full.info().index_bytes / 2);
}

TEST(Info, PatternsAndLabelsComeBackAsGiven) {
  PatternList list;
  list.add("ONE");
  list.add("Two", "second");
  list.add("\u212A");
  const Index index(list, {.case_folding = CaseFolding::unicode});
  ASSERT_EQ(index.size(), 3);
  for (size_t position = 0; position < list.size(); ++position) {
    EXPECT_EQ(index.pattern(position), list[position]);
    EXPECT_EQ(index.label(position), position == 1 ? "second" : "");
  }
  EXPECT_TRUE(index.info().has_labels);
  EXPECT_FALSE(Index({"plain"}).info().has_labels);
}

TEST(Errors, EmptyPatternIsRefusedByIndexAndTheListIsKept) {
  PatternList list = to_list(Patterns(17, "a"));
  EXPECT_TRUE(refuses([&] { list.add(""); }, ErrorCode::invalid_argument, "17"));
  list.add("b");
  EXPECT_EQ(Index(list).find_all("b"), (MatchList{{0, 1, 17}}));
}

TEST(Errors, PatternPastTheLengthLimitIsRefusedByIndex) {
  const std::string too_long(max_pattern_length + 1, 'a');
  PatternList list = to_list(Patterns(23, "a"));
  list.add(too_long);
  EXPECT_TRUE(refuses([&] { const Index index(list); }, ErrorCode::limit_exceeded,
                      "pattern 23 has 16777217 bytes; the limit is 16777216"));
}

TEST(Errors, ImpossiblePartitioningIsRefused) {
  for (const CompileOptions& options : {CompileOptions{.partitions = 0},
                                        {.partitions = max_partitions + 1},
                                        {.engine = Engine::filter, .partitions = 2},
                                        {.engine = Engine::wu_manber, .partitions = 2}}) {
    EXPECT_TRUE(refuses([&] { const Index index({"a"}, options); }, ErrorCode::invalid_argument,
                        "partitions"));
  }
}

TEST(Errors, TooManyThreadsAreRefused) {
  EXPECT_TRUE(refuses([] { Index({"a"}).count("a", {.threads = max_threads + 1}); },
                      ErrorCode::invalid_argument, "threads"));
}

TEST(System, CapOnTheInstructionSetIsHonoured) {
  EXPECT_EQ(active_isa(Isa::scalar), Isa::scalar);
  EXPECT_LE(active_isa(Isa::avx2), Isa::avx2);
  EXPECT_EQ(name(Isa::avx2), "avx2");
  EXPECT_EQ(name(Engine::wu_manber), "wu-manber");
  EXPECT_GE(available_cores(), 1);
}

}  // namespace
}  // namespace manymatch::test
