// The kernels that turn hits into matches, against the naive matcher.
#include <numeric>

#include "cuda/kernels/steps.hpp"
#include "gpu_comparison.hpp"

namespace manymatch::test {
namespace {

// These kernels do not care which one searched.
Comparison with_one_engine(Patterns patterns) {
  return Comparison(std::move(patterns), CaseFolding::none, {{.engine = Engine::dfa}});
}

TEST_F(Gpu, CountsAreAddedUpAcrossTilesAndPast32Bits) {
  Generator random;
  const cuda::OwnedStream stream = cuda::make_stream();
  for (const uint32_t size : {1, 31, 32, 33, 256, 257, 1000, 65'536, 65'537}) {
    std::vector<cuda::Count> counts(size);
    for (cuda::Count& count : counts) count = random.number(0, UINT32_MAX);
    std::vector<cuda::Count> sums(size);
    cuda::DeviceScratch<cuda::Count> room;
    room.at_least(cuda::room_to_add_up(size));
    cuda::enqueue_upload(room.get(), counts.data(), size, stream.get(), "upload");
    ASSERT_EQ(cuda::add_up(room.get(), size, stream.get()), cudaSuccess);
    cuda::enqueue_fetch(sums.data(), room.get(), size, stream.get(), "fetch");
    ASSERT_EQ(cudaStreamSynchronize(stream.get()), cudaSuccess);
    std::inclusive_scan(counts.begin(), counts.end(), counts.begin());
    ASSERT_EQ(sums, counts) << size;
  }
}

TEST_F(Gpu, SpellingsAreReportedAsTheirPattern) {
  const std::string text = R"(AAC guu GTT aac\\ \u00E9 é)";
  for (const auto& [rules, entries] :
       {std::pair{Rules{.both_strands = true}, Patterns{"AAC", "GUU", "AA"}},
        std::pair{Rules{.escapes = true}, Patterns{"é", "c\\", "é"}}}) {
    const Comparison set(entries, CaseFolding::ascii, gpu_engines(), rules);
    EXPECT_TRUE(set.agrees_in_every_kind(text, on_gpu()));
    EXPECT_TRUE(set.agrees_on_tally_and_replace(text, on_gpu()));
    EXPECT_TRUE(set.agrees_batched({text, "gtt"}, on_gpu()));
    const UploadedText uploaded(text);
    EXPECT_EQ(fetched(cuda::find_all(set.indexes().front(), uploaded.get(), on_gpu())),
              set.naive().find_all(text));
  }
}

TEST_F(Gpu, NgramsPartTheWordsOfScriptsWithoutSpaces) {
  const Comparison set({"火车开往", "ab", "ดด"}, CaseFolding::none, gpu_engines(), {.ngrams = 2});
  EXPECT_TRUE(set.finds("x火车x 开ab开 abc ดดี", {{1, 7, 0}, {12, 14, 3}},
                        on_gpu({.boundary = Boundary::word})));
}

// No gap lets a thread know where the path runs: it depends on the very first match.
TEST_F(Gpu, LeftmostKindsFollowOnePathThroughTextWithoutGaps) {
  const Comparison set = with_one_engine({"aa", "aaa", "baaaa"});
  for (const size_t size : {1, 2, 8, 9, 10, 64, 65, 66, 513, 4200}) {
    for (const size_t block_size : {0, 301}) {
      ASSERT_TRUE(
          set.agrees_in_every_kind(std::string(size, 'a'), on_gpu({.block_size = block_size})));
    }
  }
  EXPECT_TRUE(set.agrees_in_every_kind("b" + std::string(40, 'a'), on_gpu({.block_size = 1})));
}

TEST_F(Gpu, BoundariesReadCharactersAsTheCpuDoes) {
  const Alphabet neighbours{"",
                            "b",
                            "-",
                            "\r",
                            "\n",
                            "\u00E9",
                            "\u0301",
                            "\u2014",
                            "\u4E2D",
                            "\U00010400",
                            "\U0001F600",
                            "\uFEFF",
                            "\xA9",
                            "\xC3",
                            "\xE4\xB8",
                            "\xC1\x81",
                            "\xE0\x83\xA9",
                            "\xED\xA0\x80",
                            "\xF0\x84\xB8\xAD",
                            "\xF4\x90\x80\x80",
                            "\xF8\x90\x90\x80"};
  std::vector<std::string> records;
  for (const std::string& one : neighbours) {
    for (const std::string& other : neighbours) {
      const std::string both = one + other;
      records.push_back(both + "a");
      records.push_back("a" + both);
    }
  }
  const Comparison set = with_one_engine({"a"});
  for (const ScanOptions& rule : std::vector<ScanOptions>{
           {.boundary = Boundary::word},
           {.boundary = Boundary::word, .words = {true, "-\u2014", "\u00E9\U0001F600"}},
           {.boundary = Boundary::line},
           {.boundary = Boundary::line, .lines = {'\xA9', false, false}}}) {
    ASSERT_TRUE(set.agrees_batched({records.begin(), records.end()}, on_gpu(rule)));
  }
}

TEST_F(Gpu, DeepChainsAreCheckedByShortcuts) {
  Generator random;
  for (int round = 0; round < 12; ++round) {
    const std::string unit = random.string(alphabet_of("aab \n"), random.number(1, 7));
    std::string periodic;
    while (periodic.size() < 400) periodic += unit;
    Patterns patterns(150);
    for (std::string& pattern : patterns) pattern = periodic.substr(0, random.number(1, 200));
    const Comparison set = with_one_engine(patterns);
    const std::string text = periodic + "b " + periodic.substr(0, random.number(1, 300));
    ScanOptions options = on_gpu(random.semantics());
    options.kind = every_kind[round % 3];
    ASSERT_TRUE(set.agrees(text, options));
    ASSERT_TRUE(set.agrees_on_tally_and_replace(text, options));
    ASSERT_TRUE(set.agrees_batched(random.cut(text, 250), options));
  }
}

TEST_F(Gpu, MatchesKeepWithinLinesAndQuotasAsOnTheCpu) {
  Generator random;
  const Alphabet alphabet = alphabet_of("ab \n");
  for (int round = 0; round < 20; ++round) {
    const Patterns patterns = random.patterns(alphabet, {40, 1, 5});
    const Index index(to_list(patterns), {.engine = Engine::dfa});
    const std::string text = random.text(patterns, alphabet, 300, 3);
    const Pieces pieces = random.cut(text, 100);
    const Records records(pieces);
    ScanOptions options = random.semantics();
    options.within_lines = round % 4 != 0;
    options.max_per_pattern = round % 2 == 0 ? 2 : no_limit;
    ASSERT_EQ(index.find_all(text, on_gpu(options)), index.find_all(text, options));
    ASSERT_EQ(index.count(text, on_gpu(options)), index.count(text, options));
    ASSERT_EQ(index.tally(text, on_gpu(options)), index.tally(text, options));
    ASSERT_EQ(index.count_batch(records, on_gpu(options)), index.count_batch(records, options));
  }
}

TEST_F(Gpu, ABatchOfMatchesNeverPartsAPosition) {
  const Index index(to_list(Patterns(700, "a")));
  ScanOptions options = on_gpu();
  options.gpu.hit_capacity = 1000;
  uint64_t positions = 0;
  const auto expect_one_position = [&](std::span<const Match> batch) {
    EXPECT_EQ(batch.size(), 700U);
    EXPECT_EQ(batch.back(), (Match{positions, positions + 1, 699}));
    ++positions;
    return true;
  };
  EXPECT_TRUE(index.find("aaaaa", expect_one_position, options));
  EXPECT_EQ(positions, 5U);
}

TEST_F(Gpu, AStoppedScanLeavesNoMarksForTheNext) {
  const Index index({"a"});
  ScanOptions options = on_gpu({.block_size = 100});
  EXPECT_TRUE(index.contains(std::string(1000, 'a'), options));
  EXPECT_EQ(index.count(std::string(1000, 'b'), options), 0U);
  EXPECT_FALSE(index.contains(std::string(1000, 'b'), options));
  options.keep_going = [] { return false; };
  EXPECT_EQ(index.tally(std::string(1000, 'a'), options), std::vector<uint64_t>{100});
}

}  // namespace
}  // namespace manymatch::test
