// A plan from the text changes the speed, and never a result.
#include "scan/scanner_state.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

const TrainedPlan* plan_of(const Index& index) {
  return index.compiled().only_layer()->replanner.plan();
}

// Words of common letters, each with one that the text seldom has. Only a sample shows that.
struct Vocabulary {
  explicit Vocabulary(Generator& random) {
    const Alphabet common = alphabet_of("abcdefg");
    while (words.size() < 100) {
      words.push_back(random.string(common, 9));
      words.back()[random.number(0, 8)] = 't';
    }
    while (text.size() < 100'000) text += random.string(common, 2000) + random.pick(words);
  }

  Patterns words;
  std::string text;
};

double work_on(const Index& index, std::string_view text) {
  Scanner scanner(index, {.threads = 1});
  const double before = scanner.state().workspace->work.spent();
  scanner.count(text);
  return scanner.state().workspace->work.spent() - before;
}

TEST(Replanning, ASampleNeverChangesAResult) {
  Generator random;
  size_t plans = 0;
  for (int round = 0; round < 24 && !HasFailure(); ++round) {
    const Alphabet alphabet = random.pick(
        std::array{all_bytes(), ascii_traps(), unicode_traps(), alphabet_of("abcdefghijklmnop")});
    const size_t count = random.pick(std::array<size_t, 4>{30, 120, 400, 1500});
    const Patterns patterns = random.patterns(alphabet, {count, random.number(3, 7), 14});
    // The keys are rare in the text, or no plan could gain.
    const std::string filler = random.string(alphabet_of("stuvwxyz "), 5000);
    const std::string sample = filler + random.text(patterns, alphabet, 200);
    const Comparison set(patterns, random.pick(every_folding), {{.sample = sample}});
    std::string text = filler + random.vary_case(random.text(patterns, alphabet, 1500), alphabet);
    text += filler;
    ScanOptions options = random.semantics();
    options.block_size = random.number(2048, 4000);
    EXPECT_TRUE(set.agrees(text, options));
    EXPECT_TRUE(set.agrees_batched(random.cut(text, 300), options));
    plans += std::get<Layer>(set.indexes().front().compiled().finders.front()).replanner.plan() !=
             nullptr;
  }
  EXPECT_EQ(plans > 8, active_isa() != Isa::scalar) << plans;
}

TEST(Replanning, LongScansPlanOnceTheyRepayIt) {
  if (active_isa() == Isa::scalar) GTEST_SKIP() << "Trained plans take vectors.";
  Generator random;
  const Vocabulary set(random);
  const Index index(set.words);
  const MatchList expected = NaiveMatcher(set.words).find_all(set.text);
  EXPECT_EQ(index.find_all(set.text), expected);
  EXPECT_EQ(plan_of(index), nullptr);
  // A scan of ten gigabytes that stops at its first match.
  const std::vector<std::string_view> copies(100'000, set.text);
  index.find(Text::scattered(copies), [](auto) { return false; }, {.threads = 1});
  ASSERT_NE(plan_of(index), nullptr);
  EXPECT_EQ(index.find_all(set.text), expected);
  EXPECT_EQ(index.count(set.text), expected.size());
}

TEST(Replanning, KindFirstDropsShadowedKeysOnceScansRepayIt) {
  Generator random;
  for (size_t round = 0; round < 6 && !HasFailure(); ++round) {
    const Alphabet alphabet = round % 3 == 2 ? unicode_traps() : alphabet_of("abcAB \n");
    Patterns patterns = random.patterns(alphabet, {round < 3 ? 40U : 900U, 2, 7});
    patterns.insert(patterns.end(), alphabet.begin(), alphabet.begin() + alphabet.size() / 2);
    // Most keys then follow their prefixes, and a few come before them.
    std::sort(patterns.begin() + 10, patterns.end());
    const Comparison set(patterns, every_folding[round % 3], {{}});
    const Index& index = set.indexes().front();
    const std::string text = random.text(patterns, alphabet, 3000, 4);
    const std::vector<std::string_view> copies(1'000'000, text);
    const size_t bytes_before = index.info().index_bytes;
    index.find(Text::scattered(copies), [](auto) { return false; },
               {.kind = Kind::first, .threads = 1});
    if (round % 3 < 2) {
      ASSERT_NE(index.compiled().only_layer()->pruner.pruned(), nullptr);
      EXPECT_GT(index.info().index_bytes, bytes_before);
    }
    EXPECT_TRUE(set.agrees_in_every_kind(text));
    EXPECT_TRUE(set.agrees_on_tally_and_replace(text, {.kind = Kind::first}));
    EXPECT_TRUE(set.agrees_batched(random.cut(text, 9), {.kind = Kind::first}));
    for (int rules = 0; rules < 4; ++rules) {
      ScanOptions options = random.semantics();
      options.kind = Kind::first;
      options.block_size = random.number(1, 2000);
      EXPECT_TRUE(set.agrees(text, options));
    }
  }
}

TEST(Replanning, ATextThatChangesGoesBackToThePlainPlan) {
  Generator random;
  const Vocabulary set(random);
  std::string changed;
  while (changed.size() < 3'000'000) changed += random.pick(set.words).substr(1, 7) + "tt";
  const Index trained(set.words, {.sample = set.text});
  const Index plain(set.words);
  EXPECT_EQ(plan_of(trained) != nullptr, active_isa() != Isa::scalar);
  EXPECT_EQ(trained.count(changed, {.threads = 1}), plain.count(changed, {.threads = 1}));
  // Counted work leaves out the plain probe's, which is over 0.1 for a byte.
  EXPECT_LT(work_on(trained, changed), 1.2 * work_on(plain, changed) + 0.1 * changed.size());
}

}  // namespace
}  // namespace manymatch::test
