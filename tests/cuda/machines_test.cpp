// What only the emulator can set up: small or missing GPUs, and calls that fail.
#include <thread>

#include "emulated_machine.hpp"

namespace manymatch::test {
namespace {

TEST_F(EmulatedMachine, EachLackHasItsOwnMessage) {
  const Index index({"a"});
  const auto scan = [&] { index.count("a", on_gpu()); };
  machine = {.has_driver = false};
  EXPECT_TRUE(refuses(scan, ErrorCode::device, "no CUDA device: the NVIDIA driver is missing"));
  EXPECT_TRUE(refuses(scan, ErrorCode::device, "driver 580"));
  machine = {.devices = 0};
  EXPECT_TRUE(refuses(scan, ErrorCode::device, "no CUDA device: the driver finds no GPU"));
  machine = {.largest_allocation = 8};
  EXPECT_TRUE(refuses(scan, ErrorCode::device, "out of memory"));
  machine = {};
  EXPECT_EQ(index.count("a", on_gpu()), 1U);
}

TEST_F(EmulatedMachine, AnyCallThatFailsIsReported) {
  const MatchList expected{{0, 2, 0}, {1, 3, 1}, {2, 4, 0}};
  ScanOptions options = on_gpu();
  options.block_size = 2;
  for (const CompileOptions& engine : gpu_engines()) {
    for (int64_t calls = 0;; ++calls) {
      const Index index({"ab", "ba"}, engine);
      machine.calls_before_failure = calls;
      const bool was_refused =
          refuses([&] { index.find_all("abab", options); }, ErrorCode::device, "emulated failure");
      const bool has_failed = std::exchange(machine.calls_before_failure, -1) < 0;
      ASSERT_EQ(was_refused, has_failed) << "after " << calls << " calls";
      ASSERT_EQ(index.find_all("abab", options), expected);
      if (!has_failed) break;
    }
  }
}

TEST_F(EmulatedMachine, TablesPastTheTextureLimitAreReadDirectly) {
  for (const size_t limit : {4, 1 << 20}) {
    machine = {.texture_items = limit};
    EXPECT_EQ(Index({"he", "she"}, {.engine = Engine::dfa}).count("ushers", on_gpu()), 2U);
    EXPECT_EQ(machine.texture_reads > 0, limit > 4);
  }
}

TEST_F(EmulatedMachine, OnlyAFloodBringsInTheDfa) {
  const Patterns patterns = nested_runs(8, 100);
  const Index index(to_list(patterns));
  EXPECT_EQ(index.count(std::string(9000, 'b') + patterns[0], on_gpu()), 1U);
  EXPECT_EQ(machine.texture_reads, 0U);
  EXPECT_EQ(index.count(std::string(9000, 'a'), on_gpu()), index.count(std::string(9000, 'a')));
  EXPECT_GT(machine.texture_reads, 0U);
}

// From a filter that fits, through a folded one, to one in global memory.
TEST_F(EmulatedMachine, AnyAmountOfSharedMemoryServes) {
  Generator random;
  const Patterns patterns = random.patterns(all_bytes(), {6000, 5, 9});
  const std::string text = random.text(patterns, all_bytes(), 20'000, 300);
  for (const size_t kibibytes : {9, 16, 32, 48, 99, 227}) {
    machine = {.shared_bytes = kibibytes << 10};
    const Comparison set(patterns, CaseFolding::none, {{.engine = Engine::filter}});
    ASSERT_TRUE(set.agrees(text, on_gpu()));
    ScanOptions on_trial = on_gpu();
    on_trial.gpu.lean_probe = true;
    on_trial.gpu.own_plan = kibibytes % 2 != 0;
    ASSERT_EQ(set.indexes().front().find_all(text, on_trial), set.naive().find_all(text));
    ASSERT_EQ(machine.texture_reads, 0U);
  }
}

// A DFA's block stages 64 KiB and a little more here, and the Bloom filter has 32 KiB.
TEST_F(EmulatedMachine, AKernelsOwnSharedMemoryCountsAgainstTheLimit) {
  Generator random;
  const Patterns patterns = random.patterns(all_bytes(), {6000, 5, 9});
  const std::string text = random.text(patterns, all_bytes(), 5000, 300);
  ScanOptions options = on_gpu();
  options.gpu.chunk_bytes = 1024;
  for (const auto& [all, own] : {std::pair<size_t, size_t>{76, 1}, {76, 16}, {44, 16}}) {
    machine = {.shared_bytes = all << 10, .static_shared_bytes = own << 10};
    const Comparison set(patterns, CaseFolding::none,
                         {{.engine = Engine::filter}, {.engine = Engine::dfa}});
    ASSERT_TRUE(set.agrees(text, options));
  }
}

TEST_F(EmulatedMachine, MatchesOnTheDeviceOutgrowAGuessOrDoWithLess) {
  const Index index({"a"}, {.engine = Engine::dfa});
  const std::string dense(500, 'a');
  for (const std::string& text :
       {dense + std::string(9000, 'b') + "a", "a" + std::string(999, 'b') + dense}) {
    const UploadedText uploaded(text);
    machine.largest_allocation = 501 * sizeof(Match);
    EXPECT_EQ(fetched(cuda::find_all(index, uploaded.get(), on_gpu({.block_size = 200}))),
              index.find_all(text));
  }
}

TEST_F(EmulatedMachine, AScanLeavesTheCurrentDeviceAsItWas) {
  ASSERT_EQ(cudaSetDevice(1), cudaSuccess);
  const UploadedText text("abab");
  ASSERT_EQ(cudaSetDevice(0), cudaSuccess);
  EXPECT_EQ(cuda::count(Index({"ab"}), text.get(), on_gpu()), 2U);
  int device = -1;
  ASSERT_EQ(cudaGetDevice(&device), cudaSuccess);
  EXPECT_EQ(device, 0);
}

TEST_F(EmulatedMachine, AThreadThatScansOnOneGpuLeavesTheOtherAlone) {
  ASSERT_EQ(cudaSetDevice(1), cudaSuccess);
  const UploadedText text("abab");
  std::jthread([&] {
    const cuda::DeviceMatches matches =
        cuda::find_all(Index({"ab"}, {.engine = Engine::dfa}), text.get(), on_gpu());
    EXPECT_EQ(matches.size, 2U);
    EXPECT_EQ(matches.device, 1);
  }).join();
  EXPECT_EQ(machine.devices_with_contexts, std::set{1});
}

}  // namespace
}  // namespace manymatch::test
