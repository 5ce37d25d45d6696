// Every kernel against the naive matcher.
#include <thread>

#include "gpu_comparison.hpp"
#include "support/anchored_sets.hpp"
#include "support/trie_sets.hpp"

namespace manymatch::test {
namespace {

constexpr std::array every_staging{GpuStaging::diagonal, GpuStaging::linear, GpuStaging::none};

Alphabet any_alphabet(Generator& random) {
  return random.pick(std::array{alphabet_of({"\0\xFF", 2}), alphabet_of("ACGT"), ascii_traps(),
                                alphabet_of("abcdefghijklmnopqrstuvwxyz "), all_bytes()});
}

TEST_F(Gpu, EveryShortTextOverTwoLetters) {
  const Alphabet alphabet = alphabet_of("ab");
  const std::vector<std::string> texts = every_string(alphabet, 0, 6);
  const std::vector<std::string> words = every_string(alphabet, 1, 3);
  for (size_t first = 0; first < words.size(); ++first) {
    for (size_t second = first; second < words.size(); second += 3) {
      const Comparison set({words[first], words[second]}, CaseFolding::none, gpu_engines());
      ASSERT_TRUE(set.agrees_batched({texts.begin(), texts.end()}, on_gpu()));
    }
  }
  const Comparison set(words, CaseFolding::none, gpu_engines());
  for (const std::string& text : texts) ASSERT_TRUE(set.agrees(text, on_gpu()));
}

TEST_F(Gpu, RandomSetsOfEveryShortestLength) {
  Generator random;
  for (size_t shortest = 1; shortest <= 40; ++shortest) {
    for (const size_t most : {8, 1500}) {
      const Alphabet alphabet = any_alphabet(random);
      const size_t count = alphabet.size() <= 4 && shortest < 6 ? 8 : random.number(1, most);
      Patterns patterns =
          random.patterns(alphabet, {count, shortest, shortest + random.number(0, 20)});
      if (random.one_in(6)) patterns.push_back(random.string(alphabet, 700));
      const CaseFolding folding = random.one_in(3) ? CaseFolding::ascii : CaseFolding::none;
      std::string text = random.text(patterns, alphabet, 6000, random.one_in(2) ? 20 : 400);
      if (folding == CaseFolding::ascii) text = random.vary_case(text, alphabet);
      ScanOptions options =
          on_gpu({.kind = random.one_in(2) ? Kind::all : random.pick(every_kind)});
      options.gpu.staging = random.pick(every_staging);
      ASSERT_TRUE(Comparison(patterns, folding, gpu_engines()).agrees(text, options));
    }
  }
}

TEST_F(Gpu, DenseSetsInAHashedTrie) {
  Generator random;
  for (const Alphabet& alphabet : trie_alphabets()) {
    for (const CaseFolding folding : {CaseFolding::none, CaseFolding::ascii}) {
      const Patterns patterns = dense_patterns(random, alphabet, random.number(1, 4));
      ASSERT_TRUE(gets_a_trie(patterns, folding));
      const std::string text = random.text(patterns, alphabet, 1500);
      const Comparison set(patterns, folding, {{.engine = Engine::filter}});
      ASSERT_TRUE(set.agrees(random.vary_case(text, alphabet) + text,
                             on_gpu({.block_size = random.number(200, 2000)})));
    }
  }
}

TEST_F(Gpu, SetsThatTheCpuProbesAtAnchors) {
  Generator random;
  const Patterns patterns = addresses(random);
  const Comparison set(patterns, CaseFolding::none, {{}});
  EXPECT_TRUE(set.agrees(random.text(patterns, alphabet_of("01. "), 3000), on_gpu()));
}

TEST_F(Gpu, EveryStagingChunkAndBlockSize) {
  Generator random;
  const Alphabet alphabet = alphabet_of("abcd");
  const Patterns patterns = random.patterns(alphabet, {200, 3, 5});
  const std::string text = random.text(patterns, alphabet, 70'001);
  const Comparison set(patterns, CaseFolding::none, {{.engine = Engine::dfa}});
  for (const GpuStaging staging : every_staging) {
    for (const unsigned chunk : {0, 8, 20, 64, 128, 256, 4096}) {
      const unsigned threads = random.pick(std::array{0, 32, 96, 512, 1024});
      ASSERT_TRUE(set.agrees(text, {.device = Device::cuda, .gpu = {staging, threads, chunk}}));
    }
  }
}

TEST_F(Gpu, LargeSetsWithTheUsualSettings) {
  Generator random;
  const Patterns patterns = random.patterns(all_bytes(), {30'000, 4, 24});
  const std::string text = random.text(patterns, all_bytes(), 200'000, 300);
  const Comparison set(patterns, CaseFolding::none, {{}, {.partitions = 4}, {.partitions = 8}});
  EXPECT_TRUE(set.agrees(text, {.device = Device::cuda}));
}

TEST_F(Gpu, KindsAndBoundariesAcrossPieces) {
  Generator random;
  const Alphabet alphabet = unicode_traps();
  for (int round = 0; round < 20; ++round) {
    const Patterns patterns = random.patterns(alphabet, {random.number(1, 60), 1, 5});
    const Comparison set(patterns, random.one_in(2) ? CaseFolding::ascii : CaseFolding::none,
                         gpu_engines());
    const std::string text = random.text(patterns, alphabet, 500, 3);
    ScanOptions options = on_gpu(random.semantics());
    options.block_size = random.number(40, 200);
    ASSERT_TRUE(set.agrees(text, options));
    ASSERT_TRUE(set.agrees_on_tally_and_replace(text, options));
    const Pieces pieces = random.cut(text, 100);
    ASSERT_TRUE(round % 3 == 0   ? set.agrees_batched(pieces, options)
                : round % 3 == 1 ? set.agrees_scattered(pieces, options)
                                 : set.agrees_streamed(pieces, options));
  }
}

TEST_F(Gpu, MatchesComeToTheHostInLoadsOfAnySize) {
  const Comparison set({"a", "aa", "aaa", "ab", "aa"}, CaseFolding::none, gpu_engines());
  const std::string text = std::string(90, 'a') + std::string(500, 'b') + "aab";
  for (const uint32_t capacity : {0, 7, 100}) {
    ScanOptions options = on_gpu();
    options.gpu.hit_capacity = capacity;
    ASSERT_TRUE(set.agrees_in_every_kind(text, options));
  }
}

TEST_F(Gpu, AFloodedFilterGivesWayToTheDfa) {
  const Patterns patterns = nested_runs(8, 200);
  const std::string text = std::string(5000, 'b') + std::string(700, 'a') + std::string(9000, 'b');
  ScanOptions options = on_gpu();
  options.block_size = 2000;
  EXPECT_TRUE(
      Comparison(patterns, CaseFolding::none, gpu_engines()).agrees_in_every_kind(text, options));
}

TEST_F(Gpu, LongPatternsAndNone) {
  Generator random;
  const Patterns patterns = random.patterns(all_bytes(), {3, 5000, 9000});
  const std::string text = patterns[0] + random.text(patterns, all_bytes(), 40'000);
  EXPECT_TRUE(Comparison(patterns, CaseFolding::none, gpu_engines()).agrees(text, on_gpu()));
  EXPECT_TRUE(Comparison({}, CaseFolding::none, gpu_engines()).agrees(text, on_gpu()));
}

TEST_F(Gpu, TextOnTheDeviceAtEveryAlignment) {
  Generator random;
  const Alphabet alphabet = alphabet_of("ab ");
  for (size_t offset = 0; offset < 34; ++offset) {
    const Patterns patterns = random.patterns(alphabet, {20, 1 + offset % 9, 20});
    const Comparison set(patterns, CaseFolding::none, gpu_engines());
    const std::string text =
        offset == 0 ? "" : patterns[0] + random.text(patterns, alphabet, 30 * offset) + patterns[1];
    ScanOptions options = on_gpu(offset % 2 == 0 ? ScanOptions{} : random.semantics());
    options.device = Device::cpu;
    options.block_size = offset % 3 * 150;
    const MatchList expected = set.naive().find_all(text, options);
    for (const Index& index : set.indexes()) {
      const UploadedText uploaded(text, offset);
      MatchList found;
      ASSERT_TRUE(cuda::find(index, uploaded.get(), collect_into(found), options));
      ASSERT_EQ(found, expected);
      ASSERT_EQ(fetched(cuda::find_all(index, uploaded.get(), options)), expected);
      ASSERT_EQ(cuda::count(index, uploaded.get(), options), expected.size());
      ASSERT_EQ(cuda::contains(index, uploaded.get(), options), !expected.empty());
      ASSERT_EQ(cuda::tally(index, uploaded.get(), options), index.tally(text, options));
    }
  }
}

TEST_F(Gpu, TextInManagedMemoryIsScannedUnlessTheHostMayNotTouchIt) {
  constexpr size_t size = 1000;
  void* memory = nullptr;
  ASSERT_EQ(cudaMallocManaged(&memory, size), cudaSuccess);
  const cuda::DeviceMemory text(memory);
  std::fill_n(static_cast<char*>(memory), size, 'a');
  const auto scan = [&] { return cuda::count(Index({"aa"}), {text.get(), size}, on_gpu()); };
  int is_concurrent = 0;
  ASSERT_EQ(cudaDeviceGetAttribute(&is_concurrent, cudaDevAttrConcurrentManagedAccess, 0),
            cudaSuccess);
  if (is_concurrent != 0) {
    EXPECT_EQ(scan(), size - 1);
  } else {
    EXPECT_TRUE(refuses(scan, ErrorCode::device, "managed memory"));
  }
}

TEST_F(Gpu, AScanCanBeStoppedAndTheIndexUsedAgain) {
  const Index index({"a"});
  const std::string text(1000, 'a');
  ScanOptions options = on_gpu();
  options.block_size = 100;
  EXPECT_FALSE(index.find(
      text, [](auto) { return false; }, options));
  EXPECT_THROW(index.find(
                   text, [](auto) -> bool { throw std::range_error("full"); }, options),
               std::range_error);
  EXPECT_EQ(index.count(Text(text).within(150, 420), options), 270U);
  options.keep_going = [] { return false; };
  EXPECT_EQ(index.count(text, options), 100U);
}

TEST_F(Gpu, ThreadsShareAnIndex) {
  const Index index({"ab", "ba"});
  std::array<uint64_t, 4> counts{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(counts.size());
    for (uint64_t& count : counts) {
      threads.emplace_back([&] { count = index.count("abababab", on_gpu()); });
    }
  }
  EXPECT_EQ(counts, (std::array<uint64_t, 4>{7, 7, 7, 7}));
}

TEST_F(Gpu, AMistakeInACallIsNamed) {
  const Index index({"a"});
  EXPECT_TRUE(refuses([&] { cuda::find_all(index, {}, {.max_per_pattern = 1}); }, ErrorCode::device,
                      "max_per_pattern"));
  const ScanOptions odd{.device = Device::cuda, .gpu = {.threads_per_block = 50}};
  EXPECT_TRUE(refuses([&] { index.count("a", odd); }, ErrorCode::invalid_argument, "threads_per"));
  EXPECT_TRUE(refuses(
      [&] {
        cuda::count(index, {"a", 1});
      },
      ErrorCode::invalid_argument, "not in a GPU's memory"));
}

}  // namespace
}  // namespace manymatch::test
