// The switches of GpuOptions that are on trial, against the naive matcher.
#include "gpu_comparison.hpp"
#include "support/trie_sets.hpp"

namespace manymatch::test {
namespace {

Comparison with_filter(Patterns patterns, CaseFolding folding = CaseFolding::none) {
  return Comparison(std::move(patterns), folding, {{.engine = Engine::filter}});
}

// Between them, the lengths give every stride, and windows of every width.
TEST_F(Gpu, ItsOwnPlanAndTheLeanProbeServeEveryShortestLength) {
  Generator random;
  for (size_t shortest = 1; shortest <= 32; ++shortest) {
    const Alphabet alphabet = random.pick(std::array{ascii_traps(), all_bytes()});
    const CaseFolding folding = shortest % 3 == 0 ? CaseFolding::ascii : CaseFolding::none;
    const Patterns patterns = random.patterns(
        alphabet, {random.number(1, 300), shortest, shortest + random.number(0, 30)});
    const Comparison set = with_filter(patterns, folding);
    std::string text = random.text(patterns, alphabet, 1500, 100);
    if (folding == CaseFolding::ascii) text = random.vary_case(text, alphabet);
    for (const auto& [own_plan, lean_probe] :
         {std::pair{true, false}, {false, true}, {true, true}}) {
      ScanOptions options = on_gpu();
      options.gpu.own_plan = own_plan;
      options.gpu.lean_probe = lean_probe;
      ASSERT_EQ(set.indexes().front().find_all(text, options), set.naive().find_all(text))
          << shortest;
    }
  }
}

TEST_F(Gpu, ItsOwnPlanCoversTheLengthsBesideATrie) {
  Generator random;
  const Alphabet alphabet = trie_alphabets().front();
  Patterns patterns = dense_patterns(random, alphabet, 2);
  ASSERT_TRUE(gets_a_trie(patterns, CaseFolding::none));
  for (const std::string& longer : random.patterns(all_bytes(), {200, 17, 60})) {
    patterns.push_back(longer);
  }
  const std::string text = random.text(patterns, alphabet, 1000) + patterns.back();
  ScanOptions options = on_gpu();
  options.gpu.own_plan = true;
  EXPECT_TRUE(with_filter(patterns).agrees(text, options));
  EXPECT_TRUE(with_filter({}).agrees(text, options));
}

TEST_F(Gpu, FloodsAreSettledOnTheDevice) {
  const Comparison set = with_filter(nested_runs(8, 200));
  const std::string calm = std::string(2500, 'b') + std::string(9, 'a');
  const std::string flood(500, 'a');
  ScanOptions options = on_gpu({.block_size = 2000});
  options.gpu.floods_on_device = true;
  EXPECT_TRUE(set.agrees_in_every_kind(calm + flood + calm + calm + calm + flood, options));
}

}  // namespace
}  // namespace manymatch::test
