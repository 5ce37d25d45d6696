// The work that a scan counts for each byte of text does not follow the size of a hostile set.
#include "scan/scanner_state.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

// Twenty times the patterns. Work that followed them would grow twentyfold.
constexpr size_t few_patterns = 20;
constexpr size_t many_patterns = 400;
constexpr double most_growth = 3;
constexpr size_t text_bytes = 200'000;
// Some searchers count nothing for a byte that leads nowhere. This is a few times a DFA's cost.
constexpr double uncounted_work = 5.0 * text_bytes;

using HostileSet = Patterns (*)(size_t count);

Patterns nested_runs(size_t count) {
  Patterns patterns;
  while (patterns.size() < count) patterns.emplace_back(patterns.size() + 1, 'a');
  return patterns;
}

Patterns runs_with_a_flaw(size_t count) {
  Patterns patterns = nested_runs(count);
  for (std::string& run : patterns) run += "aaaaaaaabaaaaaaaa";
  return patterns;
}

// In the nanoseconds of cost_model.hpp. A first scan pays for any fallback.
double work_of(Scanner& scanner, const std::function<void(Scanner&)>& scan) {
  const auto work_so_far = [&] { return scanner.state().workspace->work.spent(); };
  scan(scanner);
  const double before = work_so_far();
  scan(scanner);
  return work_so_far() - before;
}

void expect_flat_work(HostileSet hostile, ScanOptions options,
                      const std::function<void(Scanner&)>& scan) {
  options.threads = 1;
  for (const Engine engine : {Engine::automatic, Engine::filter, Engine::dfa, Engine::wu_manber}) {
    Scanner few(Index(hostile(few_patterns), {.engine = engine}), options);
    Scanner many(Index(hostile(many_patterns), {.engine = engine}), options);
    if (engine == Engine::dfa) {
      EXPECT_GT(work_of(few, scan), text_bytes);
    }
    EXPECT_LT(work_of(many, scan), most_growth * work_of(few, scan) + uncounted_work)
        << name(engine);
  }
}

TEST(Work, AFastSearcherStartsThreadsOnlyForALongerText) {
  const auto team_size = [](const Index& index, size_t bytes) {
    return Scanner(index, {.threads = 2})
        .state()
        .with_scan(std::string(bytes, '.'), Yield::all, [](Scan& scan) { return scan.team.size; });
  };
  EXPECT_EQ(team_size(Index({"Jazz"}), 600'000), 1);
  EXPECT_EQ(team_size(Index({"Jazz"}), 5'000'000), 2);
  EXPECT_EQ(team_size(Index({"Jazz"}, {.engine = Engine::dfa}), 600'000), 2);
}

TEST(Linearity, NestedPatternsThatAreNeverWholeWords) {
  // With ' ' as a word character on the right only, every start passes and every end fails.
  const std::string text(text_bytes, 'a');
  std::string spaced;
  while (spaced.size() < text.size()) spaced += "a ";
  const auto nested_words = [](size_t count) {
    Patterns patterns{"a"};
    while (patterns.size() < count) patterns.push_back(patterns.back() + " a");
    return patterns;
  };
  for (const Kind kind : every_kind) {
    const ScanOptions options{
        .kind = kind, .boundary = Boundary::word, .words = {.extra_right = " "}};
    expect_flat_work(nested_runs, options,
                     [&](Scanner& scanner) { EXPECT_EQ(scanner.count(text), 0U); });
    expect_flat_work(nested_words, options,
                     [&](Scanner& scanner) { EXPECT_EQ(scanner.count(spaced), 0U); });
  }
}

TEST(Linearity, NestedPatternsThatCrossTheEdgesOfRecords) {
  const Pieces records(text_bytes, "a");
  expect_flat_work(nested_runs, {}, [&](Scanner& scanner) {
    EXPECT_EQ(scanner.tally_batch(Records(records)).front(), records.size());
  });
}

TEST(Linearity, NestedPatternsThatCrossTheEdgesOfNormalizedRecords) {
  const Pieces records(text_bytes, "a");
  const auto work_with = [&](size_t patterns) {
    Scanner scanner(
        Index(nested_runs(patterns), {.engine = Engine::dfa, .normalize = {.spaces = true}}),
        {.threads = 1});
    return work_of(scanner, [&](Scanner&) {
      EXPECT_EQ(scanner.tally_batch(Records(records)).front(), records.size());
    });
  };
  EXPECT_LT(work_with(many_patterns), most_growth * work_with(few_patterns));
}

TEST(Linearity, PatternsThatKeepAlmostMatching) {
  const std::string text(text_bytes, 'a');
  expect_flat_work(runs_with_a_flaw, {},
                   [&](Scanner& scanner) { EXPECT_EQ(scanner.count(text), 0U); });
}

TEST(Linearity, TallyHandlesOneMatchForEachPositionHoweverManyAreNestedOrDuplicates) {
  const auto nested_and_repeated = [](size_t count) {
    Patterns patterns = nested_runs(count);
    patterns.resize(2 * count, "a");
    return patterns;
  };
  const std::string text = std::string(text_bytes, 'a') + " a a a";
  expect_flat_work(nested_and_repeated, {}, [&](Scanner& scanner) {
    EXPECT_EQ(scanner.tally(text).back(), text_bytes + 3);
  });
  expect_flat_work(nested_and_repeated, {.boundary = Boundary::word},
                   [&](Scanner& scanner) { EXPECT_EQ(scanner.tally(text).back(), 3); });
  expect_flat_work(nested_and_repeated, {.max_per_pattern = 2}, [&](Scanner& scanner) {
    EXPECT_EQ(scanner.count(text), 2 * scanner.index().size());
  });
}

TEST(Linearity, RepeatedKmersAreCountedWithoutBeingListed) {
  const std::string text(5000, 'A');
  const auto work_with = [&](size_t bases) {
    const Index index({std::string(bases, 'A')}, {.kmers = 31});
    Scanner scanner(index, {.threads = 1});
    Scanner limited(index, {.threads = 1, .max_per_pattern = 1});
    return work_of(scanner, [&](Scanner&) { EXPECT_EQ(scanner.tally(text).back(), 4970); }) +
           work_of(limited, [&](Scanner&) { EXPECT_EQ(limited.count(text), index.size()); });
  };
  EXPECT_LT(work_with(3000), most_growth * work_with(150));
}

TEST(Work, EveryFinderCanBeStoppedWithinABlock) {
  const auto is_stopped = [](const Index& index, const std::string& text) {
    uint64_t delivered = 0;
    const auto note = [&](std::span<const Match> matches) {
      return (delivered += matches.size()) > 0;
    };
    EXPECT_FALSE(index.find(
        text, note, {.threads = 1, .block_size = text.size(), .keep_going = [] { return false; }}));
    return delivered < 10'000'000;
  };
  EXPECT_TRUE(is_stopped(Index({std::string(3000, 'A')}, {.kmers = 31}), std::string(5000, 'A')));
  std::string addresses;
  while (addresses.size() < 40'000) addresses += "1.1.1.1 ";
  EXPECT_TRUE(is_stopped(Index(Patterns(3000, "1.0.0.0/8"), {.indicators = true}), addresses));
}

}  // namespace
}  // namespace manymatch::test
