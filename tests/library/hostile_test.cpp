// Sets and texts that flood filters and tempt matchers to rescan. Their speed is bench_hostile's
// job.
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

std::string repeated(std::string_view unit, size_t times) {
  std::string result;
  while (times-- > 0) result += unit;
  return result;
}

// Calm stretches between hostile ones make the filter give up and resume within one text.
void check_hostile(const Patterns& patterns, const std::string& hostile) {
  Generator random;
  const auto calm = [&] { return random.text(patterns, alphabet_of("vwxyz "), 2000, 300); };
  std::string text = calm();
  text += hostile + patterns.back() + hostile;
  text += calm();
  const Comparison set(patterns);
  ASSERT_TRUE(set.agrees_in_every_kind(text));
  ASSERT_TRUE(set.agrees(text, {.boundary = Boundary::word, .threads = 2, .block_size = 5000}));
}

TEST(Hostile, SharedPrefixesSuffixesAndMiddles) {
  Generator random;
  const std::string shared = random.string(alphabet_of("abcdef/"), 30);
  for (const std::string_view layout : {"s?", "?s", "?s?", "s?s"}) {
    const auto draw = [&] {
      std::string result;
      for (const char part : layout) {
        result += part == 's' ? shared : random.string(alphabet_of("0123"), 6);
      }
      return result;
    };
    Patterns patterns(600);
    for (std::string& pattern : patterns) pattern = draw();
    std::string text;
    while (text.size() < 10'000) text += draw();
    check_hostile(patterns, text);
  }
}

TEST(Hostile, RunsOfOneByte) {
  for (const char byte : {'\0', 'a'}) {
    Patterns patterns;
    for (size_t left = 8; left < 24; ++left) {
      for (size_t right = 8; right < 24; ++right) {
        patterns.push_back(std::string(left, byte) + 'b' + std::string(right, byte));
      }
    }
    check_hostile(patterns, std::string(20'000, byte));
  }
}

TEST(Hostile, PeriodicText) {
  Patterns patterns{repeated("cab", 9)};
  for (size_t periods = 2; periods < 20; ++periods) {
    patterns.push_back(repeated("abc", periods) + "b" + repeated("abc", periods));
  }
  check_hostile(patterns, repeated("abc", 4000));
}

TEST(Hostile, EveryPatternIsAPrefixOfTheNext) {
  Patterns patterns;
  for (size_t length = 1; length <= 60; ++length) patterns.emplace_back(length, 'a');
  check_hostile(patterns, std::string(700, 'a') + " aaaaaaa ");
  check_hostile({patterns.rbegin(), patterns.rend()}, std::string(700, 'a'));
}

TEST(Hostile, LongPatternThatKeepsAlmostMatching) {
  check_hostile({"a", std::string(200, 'a') + "b"}, std::string(4000, 'a'));
  check_hostile({"ab", repeated("ab", 100) + "c"}, repeated(repeated("ab", 99) + "c", 20));
}

// With two letters, every window of every pattern is shared with many others.
TEST(Hostile, WindowsThatAllCollide) {
  Generator random;
  check_hostile(random.patterns(alphabet_of("ab"), {3000, 14, 40}),
                random.string(alphabet_of("ab"), 10'000));
}

TEST(Hostile, ThousandsOfDuplicates) {
  EXPECT_TRUE(Comparison(Patterns(5000, "same")).agrees_in_every_kind("same same, not sam"));
}

TEST(Hostile, PatternLongerThanABlock) {
  Generator random;
  const std::string huge = random.string(alphabet_of("abcd"), 300'000);
  const Comparison set({huge, huge.substr(1000, 20)});
  const std::string text = huge.substr(1) + huge + huge.substr(0, huge.size() - 1);
  EXPECT_TRUE(set.agrees(text));
  EXPECT_TRUE(set.agrees_streamed(random.cut(text, 400'000), {.kind = Kind::longest}));
}

}  // namespace
}  // namespace manymatch::test
