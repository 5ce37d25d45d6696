// CompileOptions::indicators: how feeds are read, and where each type of indicator matches.
#include <optional>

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
    "http://a.example/1", "a.example/1", "10.0.0.1:443", "d41d",
    "010.000.0.001", "10.0.0.010/31", "0.0.0.1", "::ffff:10.0.0.1", "::ffff:a00:0/104", "2f::/16",
    "11::1", "http://10.0.0.1/1", "https://a.example", "http://a.example:443/1?a=b", "a.example:443",
    "b@a.example", "bücher.example", "xn--bcher-kva.example", "2f.a.example"};

const Alphabet indicator_traps{
    "10.0.0.1", "10.0.", "0.", "1.", "10", "1", "0", "255", "256", "01", ".", ".", ":", ":", "::",
    "::1", "1:", "1:2:3:4:", "a:FFFF:", "0:0:0:", "12345", "443", " ", " ", " ", "\n", "\n", "-", "_",
    "x", "a", "b", "b.", "A.example", "a.example", "D41d8cd9", "http://", "/1", "%2F", "%20", "%",
    "\\n", "\\x1", "\\u001", "\\", "é", "中", "\xFF"};

// Whole indicators in their other spellings, and what may stand around them.
const Alphabet spelt_indicators{
    "10.0.0.1", "10.000.00.01", "10.0.0.010", "0.0.0.1", "::ffff:", "::1", "a.example", "a.example",
    "(1)a(7)example(0)", "(1)b", "bücher.example", "XN--bcher-kva.example", "b@", "d41d8cd9",
    "(13)xn--bcher-kva(7)example(0)", "http://", "HTTPS://", "http:\\/\\/", "http%3a%2F%2F",
    "http%3A//", ":443", "%3A443", "/1", "\\/1", "%2F1", "?a=b", "%3Fa%3Db", "0", "0", "%2F", "%2F.",
    "%20", "%00", "%", "#011", "#", "\x1B[01;31m", "\x1B[K", "\\u001b[0m", "[0m", " ", " ", " ", "\n",
    ".", "+", "x"};
// clang-format on

TEST(Indicators, LinesAreCleaned) {
  EXPECT_EQ(
      entries_of_feed({"# A feed", " bad[.]example\t# seen", "hxxps[:]//a(.)example/#top",
                       "0.0.0.0 one.example two.example#ads", "::1", "10.8.0.0/20 ; SBL1", "  "}),
      (Patterns{"bad.example", "https://a.example/#top", "one.example", "two.example", "::1",
                "10.8.0.0/20"}));
}

TEST(Indicators, EachKindOfLineGivesItsEntries) {
  enum Notice { none, unrecognized, skipped, crowded };
  struct Case {
    std::string_view line;
    Patterns entries;
    Notice notice = none;
  };
  for (const auto& [line, entries, notice] : std::initializer_list<Case>{
           {"; Expires: soon", {}},
           {"! Title: ours", {}},
           {"[Adblock Plus 2.0]", {}},
           {"192.0.2.7\t10", {"192.0.2.7"}},
           {"192.0.2.0/24,20300101,scan", {"192.0.2.0/24"}},
           {"d41d8cd9;Some family", {"d41d8cd9"}},
           {"bad.example phishing kit", {"bad.example"}},
           {"http://bad.example/a,b;c seen today", {"http://bad.example/a,b;c"}},
           {"bad.example:80,7", {"bad.example:80"}},
           {"192.0.2.7, bad.example", {"192.0.2.7"}, crowded},
           {"192.0.2.7 # bad.example", {"192.0.2.7"}},
           {"192.0.2.7 - 192.0.2.9 ; three", {"192.0.2.7-192.0.2.9"}},
           {"192.0.2.7 - a scanner", {"192.0.2.7"}},
           {"192.0.2.9 - 192.0.2.7", {"192.0.2.9 - 192.0.2.7"}, unrecognized},
           {"127.0.1.1 LocalHost.localdomain ads a.example ; b.example", {"ads", "a.example"}},
           {"255.255.255.255 broadcasthost", {}},
           {"fe80::1%lo0 localhost", {}},
           {"ff02::1 ip6-allnodes", {}},
           {"0.0.0.0 0.0.0.0", {}},
           {"0.0.0.0 a.example (b) (c)", {"a.example", "(b)", "(c)"}, unrecognized},
           {"0.0.0.0", {"0.0.0.0"}},
           {"169.254.169.254\t10", {"169.254.169.254"}},
           {"192.0.2.7 localhost", {"192.0.2.7"}},
           {"||ads.example^", {"ads.example"}},
           {"||192.0.2.7^$third-party,domain=a.example", {"192.0.2.7"}},
           {"||ads.example^$badfilter", {}, skipped},
           {"@@||ads.example^", {}, skipped},
           {"a.example,~b.example##div > .ad", {}, skipped},
           {"a.example#@?#.ad", {}, skipped},
           {"||ads.example^*/a", {"||ads.example^*/a"}, unrecognized},
           {"ads.example/*.gif", {"ads.example/*.gif"}, unrecognized},
           {"bad\\.example", {"bad.example"}},
           {"C:\\Users\\.cache", {"C:\\Users\\.cache"}, unrecognized},
           {"\"192.0.2.7\",\"scan\"", {"\"192.0.2.7\",\"scan\""}, unrecognized},
           {"10.0.0.256", {"10.0.0.256"}, unrecognized},
           {"“bad.example”", {"“bad.example”"}, unrecognized}}) {
    const PatternList list{"a.example", line, line};
    Patterns expected{"a.example"};
    for (int copy = 0; copy < 2; ++copy)
      expected.insert(expected.end(), entries.begin(), entries.end());
    EXPECT_EQ(entries_of_feed(list), expected);
    const FeedReport report = Index(list, {.indicators = true}).info().feed;
    const std::array counts{EntryCount{}, report.unrecognized, report.skipped, report.crowded};
    for (const Notice each : {unrecognized, skipped, crowded}) {
      EXPECT_EQ(counts[each].count, each == notice ? 2 : 0) << line;
      EXPECT_EQ(counts[each].first, each == notice ? 1 : 0) << line;
    }
  }
}

TEST(Indicators, EveryEntryIsFoundOrIsACommentOrIsCounted) {
  // clang-format off
  const Alphabet pieces{
      "bad.example", "bücher.example", "xn--bcher-kva", "192.0.2.7", "010.0.0.01", "0.0.0.0 ", "::1",
      "[2001:db8::1]", "d41d8cd9", "http://", "me@", ":80", "|80", "/a?b=é", "/24", "||", "^", "@@",
      "##", "*.", ".", "[.]", "\\.", "-", " - ", " ", "\t", ",", ";", "#", "!", "%", "x", "\xFF"};
  // clang-format on
  Generator random;
  size_t understood = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string line;
    for (int count = random.number(1, 4); count > 0; --count) line += random.pick(pieces);
    std::optional<Index> index;
    try {
      index.emplace(PatternList{line}, CompileOptions{.indicators = true});
    } catch (const EntryError&) {
      continue;
    }
    const FeedReport report = index->info().feed;
    const size_t first = line.find_first_not_of(" \t");
    const bool is_comment = first == line.npos || line.find_first_of("#;!") == first;
    const bool is_hosts_line = line.find("0.0.0.0 ") == first || line.find("::1") == first;
    EXPECT_TRUE(index->size() > 0 || is_comment || is_hosts_line || report.skipped.count == 1)
        << line;
    understood += index->size() > 0 && report.unrecognized.count == 0;
    for (uint32_t pattern = 0; pattern < index->size(); ++pattern) {
      const std::string text = "saw " + std::string(index->pattern(pattern)) + " today";
      EXPECT_GT(index->tally(text)[pattern], 0) << line;
    }
  }
  EXPECT_GT(understood, 300);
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
           {"10.8.0.0/255.255.240.0", "10.8.0.0 %2010.8.15.255 010.008.0.01",
            "10.8.16.0 10.8.0.256 10.8.0.0001"},
           {"2001:db8::1", "[2001:0DB8:0:0:0:0:0:1]:443 to:2001:db8::0.0.0.1.",
            "2001:db8::1a 2001:db8::1:2 1:2001:db8::1"},
           {"::/0", ":: ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255",
            "std::vector 12:30:01 aa:bb:cc:dd:ee:ff 1:2:3:4:5:6:7:8:9 10.0.0.1"},
           {"*.bad.example", "bad.example. www.bad.example me@BAD.example \\nbad.example",
            "notbad.example x-bad.example bad.example.org nbad.example"},
           {"d41d8cd9", "=D41D8CD9, \\u0020d41d8cd9", "d41d8cd98 0d41d8cd9"},
           {"10.0.0.1/a.sh", "10.0.0.1/A.shx ftp://10.00.0.1/a.sh", "10.0.0.1 110.0.0.1/a.sh"},
           {"010.0.0.01", "10.0.0.1 010.000.000.001 10.00.0.1", "8.0.0.1 0010.0.0.1 10.0.0.0001"},
           {"::ffff:192.0.2.1", "192.0.2.1 ::ffff:192.0.2.1 ::FFFF:c000:201", "::192.0.2.11"},
           {"192.0.2.9|80", "192.0.2.9:80 192.0.2.9|80|", "192.0.2.9:8080 1192.0.2.9:80 192.0.2.9"},
           {"[2001:0db8::1]:80", "[2001:db8::1]:80 [2001:0DB8::1]:80", "[2001:db8::1]:81"},
           {"2001:db8::1|80", "[2001:db8::1]:80", "[2001:db8::1]:800"},
           {"bad.example:80", "www.bad.example:80/", "notbad.example:80 bad.example:800"},
           {"http://me:pw@bad.example", "bad.example (3)bad(7)example(0)", "bad.example.org"},
           {"http://bad.example/(é)?a=b",
            "bad.example/(%C3%A9)?a=b bad.example%2F(%C3%A9)%3Fa%3Db bad.example\\/(é)?a=b "
            "bad.example%2f%28%c3%a9%29%3fa%3db bad.example/%28%C3%A9%29%3Fa%3Db",
            "x-bad.example/(é)?a=b"},
           {"BÜCHER.example", "BÜCHER.example bücher.example xn--bcher-kva.example",
            "bucher.example"},
           {"faß.example", "xn--fa-hia.example", "fass.example"},
           {"xn--i-7iq.example", "i❤.example", "i.example"},
           {"me@xn--bcher-kva.example", "<me@bücher.example> ...me@bücher.example",
            "to.me@bücher.example a+me@bücher.example me@bücher.example.org"},
           {"2f::1", "2f::1 '%2f::1%'", "u=%2F::1 u=%2F::1%2F"},
           {"11::1", "11::1", "a#011::1"},
           {"201.2.3.4", "'%201.2.3.4%'", "from%201.2.3.4"},
           {"40bad.example", "40bad.example", "me%40bad.example"},
           {"bad.example",
            "#011bad.example#011 \x1B[01;31m\x1B[Kbad.example #033[38;2;255;255;255mbad.example",
            "#091bad.example [31mbad.example (6)notbad(7)example(0) (3)bad(7)example(3)org(0)"}}) {
    EXPECT_EQ(std::ssize(indicators_in(holding, {entry})), std::ranges::count(holding, ' ') + 1)
        << entry;
    EXPECT_EQ(indicators_in(lacking, {entry}), Patterns()) << entry;
  }
}

TEST(Indicators, AMatchTakesInItsOwnSchemeAndItsZeros) {
  EXPECT_EQ(indicators_in("HTTP://a.example/1 https://a.example/1 ftp://a.example/1 "
                          "u=http%3A%2F%2Fa.example%2F1 http://www.a.example/1 http://001.2.3.4/",
                          {"http://a.example/1", "http://1.2.3.4"}),
            (Patterns{"HTTP://a.example/1", "a.example/1", "a.example/1",
                      "http%3A%2F%2Fa.example%2F1", "a.example/1", "http://001.2.3.4"}));
}

TEST(Indicators, AgreeWithTheNaiveMatcher) {
  Generator random;
  for (int round = 0; round < 16; ++round) {
    Patterns entries(random.number(1, 20));
    for (std::string& entry : entries) entry = random.pick(sample_indicators);
    const Comparison comparison(entries, random.pick(every_folding), every_engine(),
                                {.indicators = true});
    const std::string text =
        round % 2 == 0 ? random.string(indicator_traps, 400) : random.string(spelt_indicators, 200);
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

TEST(Indicators, RangesThatAllHoldEachAddressComeInSmallBatches) {
  const Index index(Patterns(1000, "0.0.0.0/0"), {.indicators = true});
  std::string text;
  for (int address = 0; address < 500; ++address) text += "1.1.1.1 ";
  size_t total = 0;
  index.find(text, [&](std::span<const Match> batch) {
    EXPECT_LT(batch.size(), 20'000);
    total += batch.size();
    return true;
  });
  EXPECT_EQ(total, 500'000);
}

// Listing every range for each address would take hours.
TEST(Indicators, OneMatchForEachAddressTakesOneLookUp) {
  Patterns ranges{"9.9.9.9"};
  for (int last = 0; last < 50'000; ++last) {
    ranges.push_back("10.0.0.0-10." + std::to_string(1 + last / 256) + '.' +
                     std::to_string(last % 256) + ".255");
  }
  const Index index(ranges, {.indicators = true});
  constexpr size_t addresses = 200'000;
  std::string text;
  for (size_t address = 0; address < addresses; ++address) text += "10.0.0.1 ";
  for (const Kind kind : {Kind::longest, Kind::first}) {
    EXPECT_EQ(index.tally(text, {.kind = kind})[1], addresses);
  }
  EXPECT_TRUE(index.contains(text));
  const std::vector<std::string_view> records(addresses, "10.0.0.1");
  EXPECT_EQ(index.contains_batch(Records(records)), std::vector<uint8_t>(addresses, 1));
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
