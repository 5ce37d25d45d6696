// The searcher for small sets, and the shapes of Teddy that it chooses among.
#include "searchers/small_set/small_set.hpp"

#include "index/compiled_set.hpp"
#include "searchers/searcher_of.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

bool is_small_set(const Index& index) {
  return tables_of<SmallSet>(*index.compiled().only_layer()->searcher) != nullptr;
}

class SmallSets : public ::testing::Test {
 protected:
  void SetUp() override {
    if (best_target() == Target::scalar) GTEST_SKIP() << "it is chosen only with vectors";
  }

  static Comparison chosen_for(const Patterns& patterns, CaseFolding folding = CaseFolding::none) {
    return Comparison(patterns, folding, {{}});
  }

  Generator random;
};

std::vector<uint32_t> passing(const Teddy& teddy, Target target, const std::string& text) {
  const std::string padded = text + std::string(2 * Teddy::step, '\0');
  std::vector<uint32_t> all;
  Candidates batch;
  for (uint32_t from = 0; from < text.size();) {
    from = teddy.probe_for(target)(teddy, bytes_of(padded), from, text.size(), batch);
    all.insert(all.end(), batch.positions.begin(), batch.positions.begin() + batch.size);
  }
  return all;
}

void expect_every_window_to_pass(Generator& random, const TeddyShape& shape,
                                 const Alphabet& alphabet, bool ignores_case) {
  const bool is_one = shape.grade == TeddyGrade::equal;
  const size_t shortest = is_one || random.one_in(2) ? 2 * shape.taps : 1;
  Patterns patterns = random.patterns(alphabet, {random.number(2, 40), shortest, shortest + 9});
  if (is_one) patterns.resize(1);
  const std::string text = random.vary_case(random.text(patterns, alphabet, 700), alphabet) +
                           random.text(patterns, alphabet, 700);
  for (std::string& pattern : patterns) {
    if (ignores_case) std::ranges::transform(pattern, pattern.begin(), ascii_lower);
  }
  const std::vector<std::string_view> windows(patterns.begin(), patterns.end());
  ByteFrequencies even;
  even.fill(1.0F / 256);
  const Teddy teddy = build_teddy({windows, ignores_case, even, best_target()}, shape).teddy;
  const MatchList matches =
      NaiveMatcher(patterns, ignores_case ? CaseFolding::ascii : CaseFolding::none).find_all(text);
  for (const Isa isa : {Isa::scalar, Isa::avx2, Isa::avx512}) {
    const std::vector<uint32_t> positions = passing(teddy, best_target(isa), text);
    ASSERT_TRUE(std::ranges::adjacent_find(positions, std::greater_equal()) == positions.end());
    for (const Match& match : matches) {
      ASSERT_TRUE(std::ranges::binary_search(positions, match.start)) << match << name(isa);
    }
  }
}

TEST(Teddy, EveryShapePassesEveryWindowInOrder) {
  using enum TeddyGrade;
  Generator random;
  for (const TeddyGrade grade : {equal, low, low_and_high, low_and_mean}) {
    for (uint8_t taps = 1; taps <= TeddyShape::most_taps; ++taps) {
      for (uint8_t banks = 1; banks <= TeddyShape::most_banks; ++banks) {
        TeddyShape shape{grade, taps, banks};
        if (!shape.has_kernel()) continue;
        for (const Alphabet& alphabet : {alphabet_of("etaoinETA s"), ascii_traps(), all_bytes()}) {
          for (uint8_t tap = 0; tap < taps; ++tap)
            shape.offsets[tap] = 2 * tap + random.number(0, 1);
          expect_every_window_to_pass(random, shape, alphabet, false);
          expect_every_window_to_pass(random, shape, alphabet, true);
        }
      }
    }
  }
}

TEST_F(SmallSets, RandomSets) {
  int chosen = 0;
  for (const Alphabet& alphabet : {alphabet_of("etaoinshrdlu ETA"), ascii_traps(), all_bytes()}) {
    for (const size_t count : {1, 2, 7, 30, 120}) {
      for (const size_t longest : {3, 8, 16, 70}) {
        const CaseFolding folding = random.one_in(2) ? CaseFolding::ascii : CaseFolding::none;
        const Patterns patterns =
            random.patterns(alphabet, {count, random.number(1, longest), longest});
        const Comparison set = chosen_for(patterns, folding);
        chosen += is_small_set(set.indexes().front());
        const std::string text = random.vary_case(random.text(patterns, alphabet, 900), alphabet) +
                                 random.text(patterns, alphabet, 2500);
        ASSERT_TRUE(set.agrees_in_every_kind(text));
      }
    }
  }
  // Of 60. With NEON's narrower vectors, more sets go to another searcher.
  EXPECT_GE(chosen, best_target() == Target::neon ? 25 : 30);
}

// Zeros are what the end of a text is padded with.
TEST_F(SmallSets, NoKeyIsFoundPastTheEndOfAText) {
  for (const size_t length : {1, 2, 8, 9, 16, 17, 40}) {
    const std::string key = "x" + std::string(length, '\0');
    const Comparison set = chosen_for({key, "x"});
    ASSERT_TRUE(is_small_set(set.indexes().front()));
    for (size_t before = 0; before < 400; before += random.number(1, 9)) {
      const std::string text = std::string(before, '-') + key;
      ASSERT_TRUE(set.agrees(text));
      ASSERT_TRUE(set.agrees(std::string_view(text).substr(0, text.size() - 1)));
    }
  }
}

TEST_F(SmallSets, AFloodAfterSomeHitsGivesEachOnce) {
  const std::string run(200, 'a');
  const Comparison set = chosen_for({run + "b" + run, "x"});
  ASSERT_TRUE(is_small_set(set.indexes().front()));
  const std::string text = "x " + std::string(60'000, 'a') + "b" + run + " x";
  EXPECT_TRUE(set.agrees(text, {.threads = 1}));
  EXPECT_TRUE(set.indexes().front().compiled().only_layer()->guard.has_built_fallback());
}

TEST_F(SmallSets, TheFirstMatchOfEachLineIsKeptWhereItSuffices) {
  const auto first_of_lines = [](const MatchList& matches, std::string_view text) {
    MatchList firsts;
    for (const Match& match : matches) {
      if (firsts.empty() || text.find('\n', firsts.back().start) < match.start)
        firsts.push_back(match);
    }
    return firsts;
  };
  size_t left_out = 0;
  for (const Patterns& patterns :
       {Patterns{"0"}, {"0", "1"}, {"00", "01", "0"}, {"0101", "10"}, {"0\n1", "1"}}) {
    const Comparison set = chosen_for(patterns);
    for (const size_t longest_line : {3, 60, 300}) {
      std::string text;
      while (text.size() < 30'000) {
        const Alphabet alphabet = alphabet_of(random.one_in(9) ? "ab" : "001abcd");
        text += random.string(alphabet, random.number(0, longest_line)) + '\n';
      }
      for (const Kind kind : every_kind) {
        const ScanOptions options{.kind = kind, .first_in_line_suffices = true};
        const MatchList all = set.naive().find_all(text, {.kind = kind});
        const MatchList found = set.indexes().front().find_all(text, options);
        ASSERT_EQ(first_of_lines(found, text), first_of_lines(all, text));
        left_out += all.size() - found.size();
      }
    }
  }
  EXPECT_GT(left_out, 100'000);
}

TEST(ProbeChoice, SettlesOnTheProbeThatSuitsTheTextAndFollowsAChange) {
  const std::array costs{0.05F, 0.02F, 0.1F, 0.4F};
  ProbeChoice choice;
  const auto share_of = [&](uint32_t wanted, const std::array<float, 4>& wastes) {
    std::array<double, 4> bytes{};
    for (double total = 0; total < 1e8;) {
      const uint32_t turn = std::min(choice.turn_bytes(), 65'536U);
      bytes[choice.current()] += turn;
      total += turn;
      choice.record(costs, turn, wastes[choice.current()] * static_cast<float>(turn));
    }
    return bytes[wanted] / 1e8;
  };
  EXPECT_GT(share_of(2, {0.3F, 2, 0.01F, 0}), 0.99);
  EXPECT_GT(share_of(1, {0, 0.001F, 0, 0}), 0.9);
}

}  // namespace
}  // namespace manymatch::test
