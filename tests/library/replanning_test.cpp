// A plan from the text changes the speed, and never a result.
#include "scan/scanner_state.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

const TrainedPlan* plan_of(const Index& index) {
  return index.compiled().only_layer()->replanner.plan();
}

std::string random_address(Generator& random) {
  std::string address = std::to_string(random.number(0, 255));
  for (int part = 1; part < 4; ++part) address += "." + std::to_string(random.number(0, 255));
  return address;
}

struct Log {
  Patterns addresses;
  std::string text;
};

Log log_of_addresses(Generator& random, size_t listed, size_t bytes) {
  Log log;
  while (log.addresses.size() < listed) log.addresses.push_back(random_address(random));
  const Alphabet words = alphabet_of("etaoin shrdlu");
  while (log.text.size() < bytes) {
    log.text += random.one_in(20) ? random.pick(log.addresses) : random_address(random);
    log.text += " " + random.string(words, 90) + "\n";
  }
  return log;
}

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
    const std::string text =
        filler + random.vary_case(random.text(patterns, alphabet, 1500), alphabet) + filler;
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
  const Log log = log_of_addresses(random, 2000, 100'000);
  const Index index(log.addresses);
  const MatchList expected = NaiveMatcher(log.addresses).find_all(log.text);
  EXPECT_EQ(index.find_all(log.text), expected);
  EXPECT_EQ(plan_of(index), nullptr);
  // A scan of ten gigabytes that stops at its first match.
  const std::vector<std::string_view> copies(100'000, log.text);
  index.find(Text::scattered(copies), [](auto) { return false; }, {.threads = 1});
  ASSERT_NE(plan_of(index), nullptr);
  EXPECT_EQ(index.find_all(log.text), expected);
  EXPECT_EQ(index.count(log.text), expected.size());
}

TEST(Replanning, ATextThatChangesGoesBackToThePlainPlan) {
  Generator random;
  const Log log = log_of_addresses(random, 2000, 100'000);
  std::string changed;
  while (changed.size() < 2'000'000) changed += random_address(random).substr(0, 7) + ".";
  const Index trained(log.addresses, {.sample = log.text});
  const Index plain(log.addresses);
  EXPECT_EQ(trained.count(changed), plain.count(changed));
  // Counted work leaves out the plain probe's, which is over 0.1 for a byte.
  EXPECT_LT(work_on(trained, changed), 1.2 * work_on(plain, changed) + 0.1 * changed.size());
}

}  // namespace
}  // namespace manymatch::test
