// CompileOptions::indicators: how feeds are read, and where each type of indicator matches.
#include "index/compiled_set.hpp"
#include "support/comparison.hpp"

namespace manymatch::test {
namespace {

Patterns entries_of_feed(PatternList lines) {
  const Index index(std::move(lines), {.indicators = true});
  Patterns entries;
  for (size_t at = 0; at < index.size(); ++at) entries.emplace_back(index.pattern(at));
  return entries;
}

Patterns indicators_in(std::string_view text, PatternList lines) {
  Patterns found;
  for (const Match& match : Index(std::move(lines), {.indicators = true}).find_all(text)) {
    found.emplace_back(text.substr(match.start, match.end - match.start));
  }
  return found;
}

// clang-format off
const Patterns sample_indicators{
    "10.0.0.1", "10.0.0.10", "10.0.0.0/8", "10.0.0.0/24", "10.0.0.1-10.0.1.10", "0.0.0.0/1",
    "::/0", "::1", "1::/16", "::a00:0/104", "1:2:3:4::-1:2:3:4:a::",
    "a.example", "*.a.example", "b.a.example", "a.example.b", "d41d8cd9", "d41d8cd910",
    "http://a.example/1", "a.example/1", "10.0.0.1:443", "d41d"};

const Alphabet indicator_traps{
    "10.0.0.1", "10.0.", "0.", "1.", "10", "1", "0", "255", "256", "01", ".", ".", ":", ":", "::",
    "::1", "1:", "1:2:3:4:", "a:FFFF:", "0:0:0:", "12345", "443", " ", " ", " ", "\n", "\n", "-", "_",
    "x", "a", "b", "b.", "A.example", "a.example", "D41d8cd9", "http://", "/1", "%2F", "%20", "%",
    "\\n", "\\x1", "\\u001", "\\", "é", "中", "\xFF"};
// clang-format on

TEST(Indicators, LinesAreCleaned) {
  EXPECT_EQ(
      entries_of_feed({"# A feed", " bad[.]example\t# seen", "hxxps[:]//a(.)example/#top",
                       "0.0.0.0 one.example two.example#ads", "::1", "10.8.0.0/20 ; SBL1", "  "}),
      (Patterns{"bad.example", "https://a.example/#top", "one.example", "two.example", "::1",
                "10.8.0.0/20"}));
}

TEST(Indicators, ABadEntryIsNamed) {
  for (const char* bad : {"10.0.0.0/33", "10.0.0/8", "10.0.0.256/8", "10.0.0.0/-1", "::/129",
                          "1:::/16", "10.0.0.0/255.0.255.0", "10.0.0.9-10.0.0.1", "*.", "[.]"}) {
    const auto compile = [&] { entries_of_feed({"# A feed", "a.example", bad}); };
    EXPECT_TRUE(refuses(compile, ErrorCode::invalid_argument, "pattern 2 ")) << bad;
  }
}

TEST(Indicators, EachTypeHasItsOwnEdges) {
  struct Case {
    std::string_view entry;
    std::string_view holding;  // Has as many matches as words.
    std::string_view lacking;
  };
  for (const auto& [entry, holding, lacking] : std::initializer_list<Case>{
           {"10.0.0.1", "10.0.0.1. 10.0.0.1:443 10.0.0.1.443", "10.0.0.12 110.0.0.1 1.10.0.0.1"},
           {"10.8.0.0/255.255.240.0", "10.8.0.0 %2010.8.15.255", "10.8.16.0 10.8.0.256 10.8.0.01"},
           {"2001:db8::1", "[2001:0DB8:0:0:0:0:0:1]:443 to:2001:db8::0.0.0.1.",
            "2001:db8::1a 2001:db8::1:2 1:2001:db8::1"},
           {"::/0", ":: ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255",
            "std::vector 12:30:01 aa:bb:cc:dd:ee:ff 1:2:3:4:5:6:7:8:9 10.0.0.1"},
           {"*.bad.example", "bad.example. www.bad.example me@BAD.example \\nbad.example",
            "notbad.example x-bad.example bad.example.org nbad.example"},
           {"d41d8cd9", "=D41D8CD9, \\u0020d41d8cd9", "d41d8cd98 0d41d8cd9"},
           {"10.0.0.1/a.sh", "110.0.0.1/A.shx", "10.0.0.1"}}) {
    EXPECT_EQ(std::ssize(indicators_in(holding, {entry})), std::ranges::count(holding, ' ') + 1)
        << entry;
    EXPECT_EQ(indicators_in(lacking, {entry}), Patterns()) << entry;
  }
}

TEST(Indicators, AgreeWithTheNaiveMatcher) {
  Generator random;
  for (int round = 0; round < 12; ++round) {
    Patterns entries(random.number(1, 12));
    for (std::string& entry : entries) entry = random.pick(sample_indicators);
    const Comparison comparison(entries, random.pick(every_folding), every_engine(),
                                {.indicators = true});
    const std::string text = random.string(indicator_traps, 400);
    ScanOptions options = random.semantics();
    options.block_size = random.pick(std::array<size_t, 4>{0, 1, 7, 64});
    options.threads = random.number(1, 3);
    ASSERT_TRUE(comparison.agrees_in_every_kind(text, options));
    ASSERT_TRUE(comparison.agrees_on_tally_and_replace(text, options));
    ASSERT_TRUE(comparison.agrees_scattered(random.cut(text, 30), options));
    ASSERT_TRUE(comparison.agrees_streamed(random.cut(text, 30), options));
    ASSERT_TRUE(comparison.agrees_batched(random.cut(text, 30), options));
  }
}

TEST(Indicators, AreSavedWithTheIndex) {
  const Index index(sample_indicators, {.indicators = true});
  const std::string text = Generator().string(indicator_traps, 4000);
  ASSERT_GT(index.count(text), 0);
  for (const bool rebuild : {false, true}) {
    const Index loaded = Index::deserialize(index.serialize(), {.rebuild = rebuild});
    EXPECT_EQ(loaded.find_all(text), index.find_all(text));
  }
}

TEST(Indicators, RangesAreNotExpanded) {
  const Index index({"::/0", "0.0.0.0/0", "::1-ffff::"}, {.indicators = true});
  EXPECT_LT(index.info().index_bytes, 1 << 20);
  EXPECT_EQ(index.count("::1 ffff::1 255.255.255.255"), 4);
}

TEST(Indicators, RangesThatAllHoldEachAddressAreReadInSmallBatches) {
  const Index index(Patterns(1000, "0.0.0.0/0"), {.indicators = true});
  std::string text;
  for (int address = 0; address < 500; ++address) text += "1.1.1.1 ";
  EXPECT_EQ(index.count(text), 500'000);
  EXPECT_LT(std::get<AddressRanges>(index.compiled().finders.back()).text_for_a_batch(), 100);
}

// A reader that went to the end of the run from each start would take hours.
TEST(Indicators, EndlessRunsHoldNoAddress) {
  const Index index({"::/0", "0.0.0.0/0", "1.1.1.1", "11111111"}, {.indicators = true});
  for (const std::string_view unit : {"1", ".", "1.", ":", "1:", "1::"}) {
    std::string text = "x";
    while (text.size() < (1 << 20)) text += unit;
    EXPECT_LE(index.count(text), 1) << unit;
    Stream stream(index);
    MatchList found;
    stream.feed(text, collect_into(found));
    EXPECT_GT(stream.settled(), text.size() - 4096) << unit;
  }
}

}  // namespace
}  // namespace manymatch::test
