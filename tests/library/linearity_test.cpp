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

using HostileSet = std::function<Patterns(size_t count)>;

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

void expect_flat_work(const HostileSet& hostile, ScanOptions options,
                      const std::function<void(Scanner&)>& scan, const Rules& rules = {}) {
  options.threads = 1;
  for (const Engine engine : {Engine::automatic, Engine::filter, Engine::dfa, Engine::wu_manber}) {
    Scanner few(Index(hostile(few_patterns), with_rules(rules, {.engine = engine})), options);
    Scanner many(Index(hostile(many_patterns), with_rules(rules, {.engine = engine})), options);
    if (engine == Engine::dfa) {
      EXPECT_GT(work_of(few, scan), text_bytes);
    }
    // Under rules, a named engine may come near what the flood guard allows it: 16 DFAs' cost.
    const double slack = (rules == Rules{} ? 1 : 4) * uncounted_work;
    EXPECT_LT(work_of(many, scan), most_growth * work_of(few, scan) + slack) << name(engine);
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

// Under each rule, the patterns and their other spellings keep almost matching.
TEST(Linearity, PatternsThatKeepAlmostMatchingUnderEachRule) {
  struct Case {
    const char* name;
    Rules rules;
    std::string unit;  // What the list has for each 'a' of a run, and for its flaw.
    std::string flaw;
    std::string text;  // It is repeated.
    std::string ending{};
  };
  const std::vector<Case> cases{
      {"normalize", {{true, true, true, true, true}}, "a", "b", "aaaaaaaaaa.\u00E1"},
      {"ngrams", {.ngrams = 1000}, "a ", "b ", "a "},
      {"both_strands", {.both_strands = true}, "a", "c", "u"},
      {"hex", {.hex = true}, "61", "62", "a"},
      {"wildcards", {.hex = true}, "61", "62", "a", "??61"},
      {"wide", {.wide = true}, "a", "b", std::string("a\0", 2)},
      {"indicators", {.indicators = true}, "a.", "b.", "a.", "example"},
      {"canonical", {.canonical = true}, "\u00E9", "b", "e\u0301"},
      {"escapes", {.escapes = true}, "\"", "b", "\\\""},
  };
  for (const Case& each : cases) {
    SCOPED_TRACE(each.name);
    const auto hostile = [&](size_t count) {
      Patterns entries;
      for (const std::string& run : runs_with_a_flaw(count / 2)) {
        std::string& entry = entries.emplace_back();
        for (const char letter : run) entry += letter == 'a' ? each.unit : each.flaw;
        entry += each.ending;
      }
      return entries;
    };
    std::string text;
    while (text.size() < text_bytes) text += each.text;
    expect_flat_work(
        hostile, {}, [&](Scanner& scanner) { EXPECT_EQ(scanner.count(text), 0U); }, each.rules);
  }
}

TEST(Linearity, KmersThatKeepAlmostMatching) {
  const auto flawed = [](size_t count) {
    Generator random;
    Patterns entries(count);
    for (std::string& entry : entries)
      entry = std::string(24, 'A') + 'C' + random.string(alphabet_of("ACGT"), 6);
    return entries;
  };
  const std::string text(text_bytes, 'A');
  expect_flat_work(flawed, {}, [&](Scanner& scanner) { EXPECT_EQ(scanner.count(text), 0U); },
                   {.kmers = 31, .both_strands = true});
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
