// which(), flows and placements, above all on the finder that is built for them.
#include <sys/mman.h>
#include <unistd.h>

#include "index/compiled_set.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

constexpr std::array every_isa{Isa::scalar, Isa::neon, Isa::avx2, Isa::avx512};

// As a sensor's rules are: of mixed case, and some of them placed.
Comparison sensor_set(Generator& random, const Patterns& patterns, std::string_view sample = {}) {
  std::vector<LetterCase> cases(patterns.size());
  for (LetterCase& each : cases) each = static_cast<LetterCase>(random.number(0, 2));
  std::vector<Placement> placements = random.placements(random.one_in(4) ? 0 : patterns.size());
  for (size_t entry = 0; entry < placements.size(); ++entry) {
    if (random.one_in(8)) placements[entry] = {0, patterns[entry].size()};
  }
  return Comparison(patterns, CaseFolding::none, {{.short_texts = true, .sample = sample}, {}}, {},
                    cases, placements);
}

std::vector<uint32_t> sorted_which(const Index& index, std::string_view text, Scratch& scratch) {
  const std::span<const uint32_t> found = index.which(text, scratch);
  std::vector<uint32_t> sorted(found.begin(), found.end());
  std::ranges::sort(sorted);
  return sorted;
}

TEST(ShortTexts, EveryProbeAgreesWithTheNaiveMatcher) {
  Generator random;
  std::set<size_t> probes;
  for (int round = 0; round < 60 && !HasFailure(); ++round) {
    const Alphabet alphabet =
        random.pick(std::array{all_bytes(), ascii_traps(), alphabet_of("abAB")});
    const size_t count = random.pick(std::array<size_t, 6>{1, 1, 3, 12, 90, 400});
    const size_t longest = random.pick(std::array<size_t, 3>{6, 24, 90});
    const Patterns patterns = random.patterns(alphabet, {count, random.number(1, 5), longest});
    const std::string text =
        random.vary_case(random.text(patterns, alphabet, random.one_in(4) ? 5000 : 600), alphabet) +
        random.text(patterns, alphabet, 600);
    const Comparison set = sensor_set(random, patterns, random.one_in(3) ? text : "");
    if (const LiteralSet* const literals = set.indexes().front().compiled().literal_set()) {
      probes.insert(literals->probe.index());
    }
    const size_t longest_piece = random.pick(std::array<size_t, 4>{20, 70, 200, 1500});
    EXPECT_TRUE(set.agrees_on_which(random.cut(text, longest_piece)));
    EXPECT_TRUE(set.agrees_as_flow(random.cut(text, longest_piece)));
    ScanOptions options = random.semantics();
    options.block_size = random.one_in(2) ? 0 : random.number(8, 300);
    EXPECT_TRUE(set.agrees_batched(random.cut(text, longest_piece), options));
    EXPECT_TRUE(set.agrees_streamed(random.cut(text, 300), options));
  }
  // A plan for VBMI never needs the high bits.
  EXPECT_GE(probes.size(), std::variant_size_v<WindowProbe> - 1);
}

TEST(ShortTexts, AScannerThatPlansFromItsTextsGivesTheSameMatches) {
  Generator random;
  for (int round = 0; round < 12 && !HasFailure(); ++round) {
    const Alphabet alphabet = random.one_in(2) ? ascii_traps() : unicode_traps();
    const Patterns patterns =
        random.patterns(alphabet, {random.number(1, 12), random.number(1, 4), 9});
    const auto folding = static_cast<CaseFolding>(round % 3);
    const Index index(patterns, {.case_folding = folding});
    const NaiveMatcher naive(patterns, folding);
    ScanOptions options = random.semantics();
    options.within_lines = random.one_in(3);
    options.max_per_pattern = random.one_in(4) ? 1 : no_limit;
    Scanner scanner(index, options);
    const std::string text = random.text(patterns, alphabet, 3000, 30);
    for (int call = 0; call < 3000; ++call)
      scanner.contains(std::string_view(text).substr(call, 10));
    for (const std::string_view piece : random.cut(text, 120)) {
      const MatchList expected = naive.find_all(piece, options);
      ASSERT_EQ(scanner.find_all(piece), expected);
      ASSERT_EQ(scanner.count(piece), expected.size());
    }
  }
}

TEST(ShortTexts, RunsOfOneByteHideNothing) {
  Generator random;
  const auto runs = [&](size_t count, size_t longest) {
    std::string text;
    while (count-- > 0)
      text.append(random.number(1, longest), random.pick(std::string_view("aaA\0", 4)));
    return text;
  };
  for (int round = 0; round < 40 && !HasFailure(); ++round) {
    Patterns patterns(random.pick(std::array<size_t, 3>{1, 4, 30}));
    for (std::string& pattern : patterns) pattern = runs(random.number(1, round % 2 + 2), 9);
    const Comparison set = sensor_set(random, patterns);
    const std::string text = runs(12, 250);
    EXPECT_TRUE(set.agrees_on_which(random.cut(text, 500)));
    EXPECT_TRUE(set.agrees_as_flow(random.cut(text, 500)));
  }
}

TEST(ShortTexts, AFlowMayBeCutAnywhere) {
  Generator random;
  const Alphabet alphabet = alphabet_of("abc");
  const Patterns patterns = random.patterns(alphabet, {12, 1, 45});
  const Comparison set = sensor_set(random, patterns);
  const std::string whole = random.text(patterns, alphabet, 130, 3);
  const std::string_view text = whole;
  Pieces bytes;
  for (size_t cut = 0; cut < text.size() && !HasFailure(); ++cut) {
    EXPECT_TRUE(set.agrees_as_flow({text.substr(0, cut), text.substr(cut)}));
    bytes.push_back(text.substr(cut, 1));
  }
  EXPECT_TRUE(set.agrees_as_flow(bytes));
}

TEST(ShortTexts, NothingOutsideTheTextIsRead) {
  const auto page = static_cast<size_t>(getpagesize());
  auto* const pages =
      static_cast<char*>(mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(pages + page, page, PROT_READ | PROT_WRITE), 0);
  Generator random;
  for (const size_t count : {1, 10, 400}) {
    const Patterns patterns = random.patterns(all_bytes(), {count, count == 1 ? 9U : 1U, 20});
    random.text(patterns, all_bytes(), page).copy(pages + page, page);
    const Index index(patterns, {.short_texts = true});
    const Index plain(patterns);
    for (const Isa isa : every_isa) {
      Scratch scratch(isa);
      for (size_t size = 0; size < 200; ++size) {
        for (const char* const text : {pages + page, pages + 2 * page - size}) {
          ASSERT_EQ(sorted_which(index, {text, size}, scratch),
                    sorted_which(plain, {text, size}, scratch));
        }
      }
    }
  }
  munmap(pages, 3 * page);
}

TEST(ShortTexts, ASetThatATextCouldFloodGetsTheUsualSearchers) {
  EXPECT_EQ(Index({"abcd"}, {.short_texts = true}).info().searcher, "short texts");
  Patterns alike;
  while (alike.size() < 400) alike.emplace_back(alike.size() + 4, 'a');
  for (const Patterns& patterns : {alike, Patterns{std::string(2000, 'a')}}) {
    const Index index(patterns, {.short_texts = true});
    EXPECT_NE(index.info().searcher, "short texts");
    Scratch scratch;
    EXPECT_EQ(index.which(std::string(2000, 'a'), scratch).size(), patterns.size());
  }
}

TEST(ShortTexts, TheHintAndPlacementsAreSavedButNoSample) {
  PatternList list;
  list.add("GET ", "", LetterCase::ignore_ascii, {.min_start = 1, .max_end = 6});
  const std::string saved = Index(list, {.short_texts = true, .sample = "get private"}).serialize();
  const Index index = Index::deserialize(saved);
  EXPECT_TRUE(index.info().short_texts && index.info().has_placements);
  EXPECT_EQ(index.find_all("get get "), MatchList{});
  EXPECT_EQ(index.find_all("  get get "), (MatchList{{2, 6, 0}}));
  EXPECT_EQ(saved.find("private"), std::string::npos);
}

TEST(ShortTexts, APlacementComesBeforeTheKindAndTheQuota) {
  const Comparison set({"abc", "ab", "c"}, CaseFolding::none, every_engine(), {}, {},
                       {{3}, {}, {4}});
  EXPECT_TRUE(set.finds("abcabc", {{0, 2, 1}, {3, 6, 0}}, {.kind = Kind::longest}));
  EXPECT_TRUE(set.finds("abcabc", {{0, 2, 1}, {3, 6, 0}, {5, 6, 2}}, {.max_per_pattern = 1}));
  EXPECT_TRUE(refuses(
      [] {
        PatternList().add("a", "", LetterCase::as_set, {4, 4});
      },
      ErrorCode::invalid_argument, "pattern 0 has a placement"));
}

TEST(ShortTexts, AFlowRefusesRulesThatLookAheadAndSurvivesItsSink) {
  Scratch scratch;
  Flow flow;
  const auto feed_to = [&](const Index& index, const MatchSink& sink) {
    return index.feed(flow, "ab", scratch, sink);
  };
  EXPECT_TRUE(refuses([&] { feed_to(Index({"a.example"}, {.indicators = true}), {}); },
                      ErrorCode::invalid_argument, "indicators"));
  const Index index({"ab", "ba"}, {.short_texts = true});
  const auto reenter = [&](auto) { return index.which("ab", scratch).empty(); };
  EXPECT_TRUE(refuses([&] { feed_to(index, reenter); }, ErrorCode::invalid_argument, "in use"));
  EXPECT_EQ(flow.offset(), 0);
  EXPECT_FALSE(feed_to(index, [](auto) { return false; }));
  MatchList found;
  EXPECT_TRUE(feed_to(index, collect_into(found)));
  EXPECT_EQ(found, (MatchList{{1, 3, 1}, {2, 4, 0}}));
}

}  // namespace
}  // namespace manymatch::test
