// Every shape of the filter's groups, of which a planner would choose only some for the sets of
// tests.
#include <set>

#include "searchers/filter/build.hpp"
#include "support/anchored_sets.hpp"
#include "support/trie_sets.hpp"

namespace manymatch::test {
namespace {

using StartsAndPatterns = std::multiset<std::pair<uint64_t, uint32_t>>;

class ForcedFilter final : HitSink {
 public:
  ForcedFilter(const Patterns& patterns, CaseFolding folding)
      : naive_(patterns, folding), keys_(keys_of(patterns, folding)) {}

  BuildContext& context() { return context_; }

  // In each block between two of the cuts, on each instruction set.
  void expect_every_match(const Filter& filter, const std::string& text, std::vector<size_t> cuts) {
    StartsAndPatterns expected;
    for (const Match& match : naive_.find_all(text)) expected.emplace(match.start, match.pattern);
    cuts.insert(cuts.end(), {0, text.size()});
    std::ranges::sort(cuts);
    const std::string margin(View::margin, 'a');
    const std::string padded = margin + text + margin;
    for (const Isa isa : {Isa::scalar, Isa::avx2, Isa::avx512}) {
      found_.clear();
      for (size_t cut = 1; cut < cuts.size(); ++cut) {
        const Block block{bytes_of(padded) + View::margin, static_cast<uint32_t>(text.size()),
                          static_cast<uint32_t>(cuts[cut - 1]), static_cast<uint32_t>(cuts[cut]),
                          best_target(isa)};
        WorkBudget budget(HUGE_VAL);
        ProbeChoice choice;
        filter.find({keys_, block, *this, budget, choice});
      }
      ASSERT_EQ(found_, expected);
    }
  }

 private:
  void add(std::span<const Hit> hits) override {
    for (const Hit& hit : hits) {
      keys_.for_each_pattern(keys_[hit.key],
                             [&](uint32_t pattern) { found_.emplace(hit.start, pattern); });
    }
  }

  NaiveMatcher naive_;
  KeyTable keys_;
  CompileOptions options_{.threads = 1};
  BuildContext context_{keys_, options_, std::max(best_target(), Target::neon)};
  StartsAndPatterns found_;
};

void try_shape(Generator& random, const GroupShape& shape) {
  SCOPED_TRACE(testing::Message() << "width " << shape.width << ", stride " << shape.stride
                                  << ", paired " << shape.is_paired);
  const Alphabet alphabet = alphabet_of("abcdABCD\xD0\x90");
  const Patterns patterns = random.patterns(
      alphabet, {std::min(30U, 2 * shape.shortest), shape.shortest, shape.shortest + 3});
  ForcedFilter forced(patterns, random.one_in(2) ? CaseFolding::ascii : CaseFolding::none);
  forced.context().model().count_windows(shape.width);
  // The sieve takes the opening, and gives up on the rest.
  std::string text = std::string(300, '-') + random.pick(patterns) + std::string(300, '-');
  text +=
      random.vary_case(random.text(patterns, alphabet, 2500, 3), alphabet) + random.pick(patterns);
  forced.expect_every_match({{build_group(forced.context(), shape)}}, text,
                            {random.number(0, 5), text.size() - random.number(0, 300)});
}

TEST(FilterShapes, EachBloomProbeFindsEveryMatchOnce) {
  Generator random;
  for (const uint32_t stride : strides) {
    for (uint32_t width = 1; width <= max_window_width && !HasFailure(); ++width) {
      // Only a large filter is sieved at the longest strides.
      GroupShape shape{width + stride - 1, UINT32_MAX, width, stride, width % 5 == 0 ? 19U : 8U};
      try_shape(random, shape);
      shape.is_paired = 1;
      if (shape.may_be_paired()) try_shape(random, shape);
    }
  }
}

// A plan from the text builds on a saved group's stride.
TEST(FilterShapes, AStrideThatTheKeysCannotHaveIsRefused) {
  ForcedFilter forced({"abcd", "efghi"}, CaseFolding::none);
  Filter filter{{build_strided_group(forced.context(), 4, 5, 2)}};
  EXPECT_NO_THROW(filter.check(forced.context().keys, 1));
  filter.groups[0].shape.stride = 16;
  EXPECT_THROW(filter.check(forced.context().keys, 1), Error);
}

// Fields of letters between dots, where the last dot has so many leaders.
Patterns dotted_patterns(Generator& random, size_t leaders) {
  const Alphabet letters = alphabet_of("abcdefgABC");
  Patterns patterns(300);
  for (std::string& pattern : patterns) {
    pattern = random.string(letters, random.number(2, 18)) + '.';
    for (size_t field = 0; field < leaders; ++field)
      pattern += random.string(letters, random.number(0, 3)) + '.';
    pattern += random.string(letters, random.number(0, 6));
  }
  return patterns;
}

TEST(FilterShapes, AnchorsFindEveryMatchOnce) {
  Generator random;
  const Alphabet alphabet = alphabet_of("abcABC..\n \x0E");
  for (size_t round = 0; round < 18 && !HasFailure(); ++round) {
    const size_t leaders = round % 3;
    Patterns patterns = dotted_patterns(random, leaders);
    const std::string some = patterns[0];
    // A copy, an extension, and one whose last dot is too far in for a window.
    patterns.insert(patterns.end(),
                    {some, some + "more", (some + std::string(300, 'z')).append(some)});
    if (round >= 6)
      patterns.insert(patterns.end(), {random.string(alphabet_of("0123abc"), 40), "bbbbbbb", "."});
    if (round >= 12) patterns.insert(patterns.end(), {".abcabcabcabcabcabc", "abcabcabcabc."});
    ForcedFilter forced(patterns, random.one_in(2) ? CaseFolding::ascii : CaseFolding::none);
    const std::optional<AnchoredPlan> plan = plan_anchors(forced.context(), HUGE_VAL);
    ASSERT_TRUE(plan);
    EXPECT_EQ(plan->anchor.leaders, round < 12 ? leaders : 0);

    std::string text = some + random.vary_case(random.text(patterns, alphabet, 3000, 9), alphabet);
    text += std::string(random.number(0, 3000), '.');
    for (const std::string& pattern : patterns) text += pattern;
    std::vector<size_t> cuts(round % 2 * 200);
    for (size_t& cut : cuts) cut = random.number(0, text.size());
    forced.expect_every_match(build_filter(forced.context(), *plan), text, cuts);
  }
}

TEST(FilterShapes, AddressesGetAnchorsUnderEveryKindAndBoundary) {
  Generator random;
  const Patterns patterns = addresses(random);
  const Comparison set(patterns, CaseFolding::none, {{}});
  EXPECT_EQ(is_anchored(set.indexes().front()), active_isa() != Isa::scalar);
  for (int round = 0; round < 4; ++round) {
    const std::string text = random.text(patterns, alphabet_of("0123. \n"), 3000, 6);
    EXPECT_TRUE(set.agrees(text, random.semantics()));
    EXPECT_TRUE(set.agrees_streamed(random.cut(text, 90), random.semantics()));
  }
}

// Every frame would put these keys in one bucket.
TEST(FilterShapes, KeysThatAgreeAroundTheirAnchorGetNone) {
  Generator random;
  Patterns patterns = addresses(random);
  for (std::string& pattern : patterns) pattern += "-of-a-host.example";
  EXPECT_FALSE(is_anchored(Index(patterns)));
}

TEST(FilterShapes, AnchorsGiveWayToASampleThatIsFullOfThem) {
  Generator random;
  const std::string sample = random.string(alphabet_of("ab...."), 20'000);
  EXPECT_FALSE(is_anchored(Index(addresses(random), {.sample = sample})));
}

}  // namespace
}  // namespace manymatch::test
