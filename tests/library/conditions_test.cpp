// Conditions agree with a plain reading of their rules over the naive matcher's matches.
#include <map>
#include <set>

#include "c_values.hpp"

namespace manymatch::test {
namespace {

using EntriesByName = std::map<std::string, std::set<uint32_t>>;

struct RandomExpression {
  std::string text;
  std::function<bool(EntriesByName&)> holds;
  int precedence;  // 0 for `or`, 1 for `and`, 2 for the rest.

  std::string within(int outer) const { return precedence < outer ? '(' + text + ')' : text; }
};

RandomExpression random_expression(Generator& random, const Patterns& names, int depth) {
  if (depth == 0 || random.one_in(4)) {
    const std::string name = random.pick(names);
    const size_t least = random.one_in(2) ? 1 : random.number(0, 3);
    const std::string count = least == 1 ? "" : std::to_string(least) + " of ";
    return {count + (random.one_in(2) ? name : '"' + name + '"'),
            [=](EntriesByName& seen) { return seen[name].size() >= least; }, 2};
  }
  const RandomExpression one = random_expression(random, names, depth - 1);
  if (random.one_in(3)) {
    return {"not " + one.within(2), [=](EntriesByName& seen) { return !one.holds(seen); }, 2};
  }
  const RandomExpression two = random_expression(random, names, depth - 1);
  if (random.one_in(2)) {
    return {one.within(1) + " and " + two.within(1),
            [=](EntriesByName& seen) { return one.holds(seen) && two.holds(seen); }, 1};
  }
  return {one.text + " or " + two.text,
          [=](EntriesByName& seen) { return one.holds(seen) || two.holds(seen); }, 0};
}

// A list whose entries have labels or lack them, and a condition on it.
struct ConditionCase {
  explicit ConditionCase(Generator& random)
      : patterns(random.patterns(alphabet_of("abc"), {8, 1, 4})) {
    for (const std::string& pattern : patterns) {
      const std::string label = random.pick(Patterns{"", "x", "y"});
      list.add(pattern, label);
      names.push_back(label.empty() ? pattern : label);
    }
    expression = random_expression(random, names, 3);
    if (random.one_in(2)) options.min_matches = random.number(1, 6);
    if (random.one_in(2)) tenths = random.number(1, 10);
    options.min_cover = static_cast<double>(tenths) / 10;
    if (!random.one_in(3)) options.where = expression.text;
  }

  bool holds(std::span<const std::string_view> unit) const {
    std::set<uint64_t> starts;
    std::set<uint64_t> covered;
    EntriesByName seen;
    uint64_t size = 0;
    for (const std::string_view text : unit) {
      for (const Match& match : naive.find_all(text)) {
        starts.insert(size + match.start);
        for (uint64_t at = match.start; at < match.end; ++at) covered.insert(size + at);
        seen[names[match.pattern]].insert(match.pattern);
      }
      size += text.size();
    }
    return starts.size() >= options.min_matches &&
           10 * covered.size() >= tenths * std::max<uint64_t>(size, 1) &&
           (options.where.empty() || expression.holds(seen));
  }

  Patterns patterns;
  NaiveMatcher naive{patterns};
  PatternList list;
  Patterns names;
  RandomExpression expression{};
  uint64_t tenths = 0;
  ConditionOptions options;
};

TEST(Conditions, BatchesAndTheirUnitsAgreeWithTheNaiveMatcher) {
  Generator random;
  for (int round = 0; round < 60; ++round) {
    const ConditionCase given(random);
    const Index index(given.list);
    const Condition condition(index, given.options);
    const std::string text = random.text(given.patterns, alphabet_of("abcd"), 400, 4);
    const Pieces records = random.cut(text, 10);
    std::vector<int64_t> units{0};
    std::vector<uint8_t> of_units;
    for (size_t first = 0; first < records.size(); first = units.back()) {
      const size_t count = std::min(random.number(0, 3), records.size() - first);
      units.push_back(static_cast<int64_t>(first + count));
      of_units.push_back(given.holds(std::span(records).subspan(first, count)));
    }
    std::vector<uint8_t> of_records;
    for (const std::string_view& record : records) of_records.push_back(given.holds({&record, 1}));

    Scanner scanner(index, {.kind = random.pick(every_kind), .threads = 2, .block_size = 64});
    ASSERT_EQ(condition.judge_batch(scanner, Records(records)), of_records) << given.options.where;
    ASSERT_EQ(condition.judge_batch(scanner, Records(records), units), of_units);
  }
}

TEST(Conditions, AStreamMayStopOnceItIsDecided) {
  Generator random;
  int stopped = 0;
  for (int round = 0; round < 100; ++round) {
    const ConditionCase given(random);
    const Index index(given.list);
    const std::string text = random.text(given.patterns, alphabet_of("abcd"), 20, 4);
    const std::string_view whole = text;
    Judge judge(Condition(index, given.options));
    const auto sink = [&](std::span<const Match> matches) {
      for (const Match& match : matches) {
        if (!judge.is_decided()) judge.add(match);
      }
      return true;
    };
    Stream stream(index);
    for (const std::string_view piece : random.cut(text, 5)) stream.feed(piece, sink);
    stream.finish(sink);
    stopped += judge.is_decided();
    judge.set_size(text.size());
    ASSERT_EQ(judge.holds(), given.holds({&whole, 1})) << given.options.where;
  }
  EXPECT_GT(stopped, 10);
}

bool meets(const Index& index, const ConditionOptions& options, std::string_view text) {
  Scanner scanner(index);
  return Condition(index, options).judge_batch(scanner, Records({&text, 1}))[0] != 0;
}

TEST(Conditions, KmersOfBothStrandsCountByPositionAndByEntry) {
  PatternList list;
  list.add("AACGTT", "host");
  list.add("GGGCA", "host");
  const Index index(list, {.kmers = 4, .both_strands = true});
  EXPECT_FALSE(meets(index, {.min_matches = 2}, "CACGTC"));  // Its own reverse complement.
  EXPECT_TRUE(meets(index, {.min_matches = 2}, "TGCCC"));
  EXPECT_FALSE(meets(index, {.where = "2 of host"}, "AACGTT"));
  EXPECT_TRUE(meets(index, {.where = "2 of host"}, "AACGGCCC"));
}

TEST(Conditions, NamesMayBeQuoted) {
  const Index index({"not", "it's (a)", "7", "O'Hara"});
  EXPECT_TRUE(
      meets(index, {.where = "'not' and 'it''s (a)' and not(7) and not O'Hara"}, "it's (a) not"));
}

TEST(Conditions, ServeC) {
  const OwnedIndex index = c_compile({"a", "b"});
  auto options = c_defaults<manymatch_condition_options>();
  options.min_matches = 2;
  options.where = "c";
  manymatch_condition* condition = nullptr;
  EXPECT_EQ(manymatch_condition_compile(index.get(), &options, &condition),
            MANYMATCH_INVALID_ARGUMENT);
  options.where = "not b";
  ASSERT_EQ(manymatch_condition_compile(index.get(), &options, &condition), MANYMATCH_OK);
  const auto texts = c_list(Pieces{"a", "a", "aa", "b"});
  const manymatch_records records{texts.size(), texts.data(), nullptr, nullptr, nullptr};
  const auto judged = [&](const OwnedIndex& of, const int64_t* units) {
    std::array<bool, 4> holds{};
    const manymatch_status status = manymatch_scanner_judge_batch(c_scanner(of).get(), condition,
                                                                  &records, units, 2, holds.data());
    return status == MANYMATCH_OK ? std::optional(holds) : std::nullopt;
  };
  EXPECT_EQ(judged(index, nullptr), (std::array{false, false, true, false}));
  EXPECT_EQ(judged(index, std::array<int64_t, 3>{0, 2, 4}.data()),
            (std::array{true, false, false, false}));
  EXPECT_EQ(judged(index, std::array<int64_t, 3>{0, 2, 5}.data()), std::nullopt);
  EXPECT_EQ(judged(c_compile({"a"}), nullptr), std::nullopt);
  manymatch_condition_free(condition);
}

TEST(Conditions, MistakesAndLimitsAreNamed) {
  const Index index({"a", "b"});
  const auto compiling = [&](const std::string& where) {
    return [=] { Condition(index, {.where = where}); };
  };
  for (const auto& [where, cause] : std::map<std::string, std::string>{{"a and c", "'c'"},
                                                                       {"a b", "not 'b'"},
                                                                       {"(a", "')' at the end"},
                                                                       {"a or", "a name"},
                                                                       {"2 of", "a name"},
                                                                       {"'a", "not closed"}}) {
    EXPECT_TRUE(refuses(compiling(where), ErrorCode::invalid_argument, cause)) << where;
  }
  std::string most = "a";
  for (size_t terms = 1; terms < max_condition_terms; ++terms) most += " or b";
  const std::string deepest = std::string(64, '(') + 'a' + std::string(64, ')');
  EXPECT_TRUE(meets(index, {.where = most}, "b") && meets(index, {.where = deepest}, "a"));
  EXPECT_TRUE(refuses(compiling(most + " or a"), ErrorCode::limit_exceeded, "1000 names"));
  EXPECT_TRUE(refuses(compiling("not " + deepest), ErrorCode::limit_exceeded, "nesting"));
  EXPECT_TRUE(refuses(compiling(std::string(70'000, 'a')), ErrorCode::limit_exceeded, "bytes"));
  EXPECT_TRUE(refuses([&] { Condition(index, {.min_cover = 50}); }, ErrorCode::invalid_argument,
                      "min_cover"));
}

}  // namespace
}  // namespace manymatch::test
