// What the library allocates, and that it survives each allocation failing.
#include <atomic>
#include <new>

#include "support/comparison.hpp"

namespace {

std::atomic<uint64_t> allocations = 0;
std::atomic<uint64_t> failing_allocation = 0;

void count_allocation() {
  if (++allocations == failing_allocation) throw std::bad_alloc();
}

}  // namespace

// The linker sends calls of operator new here (see CMakeLists.txt). Replacing the operators instead
// would displace those of the sanitizers.
void* real_new(size_t) asm("__real__Znwm");
void* real_new_array(size_t) asm("__real__Znam");
void* real_new_aligned(size_t, std::align_val_t) asm("__real__ZnwmSt11align_val_t");
void* counted_new(size_t) asm("__wrap__Znwm");
void* counted_new_array(size_t) asm("__wrap__Znam");
void* counted_new_aligned(size_t, std::align_val_t) asm("__wrap__ZnwmSt11align_val_t");

void* counted_new(size_t size) {
  count_allocation();
  return real_new(size);
}

void* counted_new_array(size_t size) {
  count_allocation();
  return real_new_array(size);
}

void* counted_new_aligned(size_t size, std::align_val_t alignment) {
  count_allocation();
  return real_new_aligned(size, alignment);
}

namespace manymatch::test {
namespace {

// Calls attempt() with its first allocation failing, then its second, and so on until it needs no
// more. Each attempt is followed by afterwards().
void fail_each_allocation(const std::function<void()>& attempt,
                          const std::function<void()>& afterwards) {
  uint64_t failures = 0;
  for (bool has_failed = true; has_failed && !::testing::Test::HasFailure(); ++failures) {
    failing_allocation = allocations + failures + 1;
    try {
      attempt();
    } catch (const std::bad_alloc&) {
      EXPECT_GE(allocations, failing_allocation);
    }
    has_failed = allocations >= failing_allocation.exchange(0);
    afterwards();
  }
  EXPECT_GT(failures, 3U);
}

// An index pools the memory of finished scans. While this holds it all, a scan starts cold.
class PoolDrain {
 public:
  explicit PoolDrain(Index index) : index_(std::move(index)) { take(pool_size); }
  void take(size_t count) {
    while (count-- > 0) holders_.emplace_back(index_);
  }

 private:
  static constexpr size_t pool_size = 64;

  Index index_;
  std::vector<Scanner> holders_;
};

class Allocations : public ::testing::Test {
 protected:
  Generator random;
  const Patterns patterns = random.patterns(unicode_traps(), {30, 1, 5});
  const std::string text = random.text(patterns, unicode_traps(), 3000, 4);
  const Pieces records = random.cut(text, 60);
};

TEST_F(Allocations, AfterAnyOfAScansFailsTheNextScanIsRight) {
  const Comparison set(patterns, CaseFolding::unicode);
  for (const unsigned threads : {1, 2}) {
    const ScanOptions options{.boundary = threads == 1 ? Boundary::none : Boundary::word,
                              .threads = threads,
                              .block_size = 1000};
    const MatchList expected = set.naive().find_all(text, options);
    for (const Index& index : set.indexes()) {
      PoolDrain drain(index);
      std::optional<Scanner> scanner;
      const auto scan = [&] {
        scanner.emplace(index, options);
        scanner->find_all(text);
        scanner->count(Text::scattered(records));
        scanner->find_batch(Records(records), [](auto) { return true; });
      };
      fail_each_allocation(scan, [&] {
        EXPECT_EQ(scanner ? scanner->find_all(text) : expected, expected);
        scanner.reset();
        EXPECT_EQ(index.find_all(text, options), expected);
        drain.take(threads + 1);
      });
    }
  }
}

TEST_F(Allocations, CompilingSavingAndLoadingSurviveEachFailing) {
  const Patterns few(patterns.begin(), patterns.begin() + 5);
  const MatchList expected = NaiveMatcher(few, CaseFolding::unicode).find_all(text);
  for (const Engine engine : {Engine::automatic, Engine::dfa, Engine::wu_manber}) {
    const CompileOptions options{
        .case_folding = CaseFolding::unicode, .engine = engine, .threads = 1};
    std::optional<Index> index;
    fail_each_allocation([&] { index = Index::deserialize(Index(few, options).serialize()); },
                         [&] { EXPECT_EQ(index ? index->find_all(text) : expected, expected); });
    EXPECT_TRUE(index);
  }
}

uint64_t warm_allocations(Scanner scanner, std::string_view text, const Pieces& records) {
  const MatchSink ignore = [](auto) { return true; };
  const RecordMatchSink ignore_records = [](auto) { return true; };
  // The first round warms it, and any of the next few may build a layer's fallback.
  uint64_t fewest = UINT64_MAX;
  for (int round = 0; round < 6; ++round) {
    const uint64_t before = allocations;
    for (const Text& input : {Text(text), Text(records[3]), Text::scattered(records)}) {
      scanner.find(input, ignore);
      scanner.find_first(input);
      scanner.count(input);
      scanner.contains(input);
    }
    scanner.find_batch(Records(records), ignore_records);
    fewest = std::min(fewest, allocations - before);
  }
  return fewest;
}

TEST_F(Allocations, AWarmScannerMakesNone) {
  for (const CaseFolding folding : every_folding) {
    const Comparison set(patterns, folding);
    for (const Index& index : set.indexes()) {
      ScanOptions options = random.semantics();
      options.threads = 1;
      EXPECT_EQ(warm_allocations(Scanner(index, options), text, records), 0U)
          << index.info().searcher;
    }
  }
}

TEST_F(Allocations, WhichMakesNoneOnceItsScratchIsReserved) {
  const Index index(patterns, {.short_texts = true});
  Scratch scratch;
  scratch.reserve(index);
  const uint64_t before = allocations;
  size_t found = index.which(text, scratch).size();
  for (const std::string_view record : records) found += index.which(record, scratch).size();
  EXPECT_EQ(allocations, before);
  EXPECT_GT(found, 0);
}

TEST_F(Allocations, TheSameHoldsUnderEachRule) {
  std::string mixed;
  while (mixed.size() < 2000)
    mixed += "10.0.0.1 bad.example  Cafe\u0301, \uFB01n MZ\x90 ACGTT ::1\n";
  const Pieces rows = random.cut(mixed, 60);
  const ScanOptions options{.threads = 1};
  for (const Index& index : {
           Index({"4d5a??", "6?61"}, {.hex = true, .wide = true}),
           Index({"10.0.0.0/8", "::1", "bad.example"}, {.indicators = true}),
           Index({"example cafe fin"}, {.case_folding = CaseFolding::unicode,
                                       .normalize = {true, true, true, true},
                                       .ngrams = 2}),
           Index({"AACGT"}, {.kmers = 4, .both_strands = true}),
       }) {
    SCOPED_TRACE(index.pattern(0));
    const MatchList expected = index.find_all(mixed, options);
    ASSERT_FALSE(expected.empty());
    EXPECT_EQ(warm_allocations(Scanner(index, options), mixed, rows), 0U);
    EXPECT_EQ(warm_allocations(Scanner(index, {.threads = 1, .max_per_pattern = 3}), mixed, rows),
              0U);
    PoolDrain drain(index);
    fail_each_allocation([&] { index.find_all(mixed, options); },
                         [&] {
                           EXPECT_EQ(index.find_all(mixed, options), expected);
                           drain.take(1);
                         });
  }
}

}  // namespace
}  // namespace manymatch::test
