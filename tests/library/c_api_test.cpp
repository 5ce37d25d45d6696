// The C interface's scans give the naive matcher's results, and turn every failure into a status.
#include "c_values.hpp"

namespace manymatch::test {
namespace {

TEST(CInterface, TextsAndStreamsGiveTheNaiveResult) {
  Generator random;
  const Patterns patterns = random.patterns(unicode_traps(), {40, 1, 4});
  const std::string text = random.text(patterns, unicode_traps(), 2000, 3);
  auto folding = c_defaults<manymatch_compile_options>();
  folding.case_folding = MANYMATCH_FOLD_UNICODE;
  const OwnedIndex index = c_compile(patterns, &folding);
  const NaiveMatcher naive(patterns, CaseFolding::unicode);
  for (uint32_t choice = 0; choice < 9; ++choice) {
    manymatch_scan_options options = c_options();
    options.kind = choice % 3;
    options.boundary = choice / 3;
    const MatchList expected =
        naive.find_all(text, {.kind = Kind(options.kind), .boundary = Boundary(options.boundary)});
    MatchList found;
    uint64_t count = 0;
    bool contains = false;
    std::vector<uint64_t> tally(patterns.size());
    ASSERT_EQ(manymatch_find(index.get(), c_bytes(text), &options, append_matches, &found), 0);
    ASSERT_EQ(manymatch_count(index.get(), c_bytes(text), &options, &count), 0);
    ASSERT_EQ(manymatch_contains(index.get(), c_bytes(text), &options, &contains), 0);
    ASSERT_EQ(manymatch_tally(index.get(), c_bytes(text), &options, tally.data()), 0);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(count, expected.size());
    EXPECT_EQ(contains, !expected.empty());
    for (const Match& match : expected) --tally[match.pattern];
    EXPECT_EQ(tally, std::vector<uint64_t>(patterns.size()));

    found.clear();
    manymatch_stream* stream = nullptr;
    ASSERT_EQ(manymatch_stream_open(index.get(), &options, &stream), 0);
    for (const std::string_view piece : random.cut(text, 50)) {
      EXPECT_EQ(manymatch_stream_feed(stream, c_bytes(piece), append_matches, &found), 0);
    }
    EXPECT_GT(manymatch_stream_settled(stream), text.size() / 2);
    EXPECT_EQ(manymatch_stream_finish(stream, append_matches, &found), 0);
    manymatch_stream_free(stream);
    EXPECT_EQ(found, expected);
  }
}

TEST(CInterface, AnUnorderedSinkIsToldItsWorker) {
  const OwnedIndex index = c_compile({"ab"});
  std::string text;
  while (text.size() < 20'000) text += "ab";
  manymatch_scan_options options = c_options();
  options.threads = 2;
  options.block_size = 100;
  options.schedule = MANYMATCH_SCHEDULE_FIXED;
  std::array<size_t, 2> counts{};
  const auto count = [](const manymatch_match*, size_t size, uint32_t worker, void* totals) {
    return (static_cast<size_t*>(totals)[worker] += size) > 0;
  };
  ASSERT_EQ(manymatch_find_unordered(index.get(), c_bytes(text), &options, count, counts.data()),
            0);
  EXPECT_EQ(counts, (std::array<size_t, 2>{5000, 5000}));
  const auto stop = [](const manymatch_match*, size_t, uint32_t, void*) { return false; };
  EXPECT_EQ(manymatch_find_unordered(index.get(), c_bytes(text), &options, stop, nullptr),
            MANYMATCH_STOPPED);
  options.kind = MANYMATCH_KIND_FIRST;
  EXPECT_EQ(manymatch_find_unordered(index.get(), c_bytes(text), &options, stop, nullptr),
            MANYMATCH_INVALID_ARGUMENT);
}

TEST(CInterface, BatchesAndReplacement) {
  const OwnedIndex index = c_compile({"ab", "b"});
  const auto records = c_list(Pieces{"abab", "", "a", "b"});
  std::array<uint64_t, 4> counts{};
  std::array<bool, 4> flags{};
  ASSERT_EQ(manymatch_count_batch(index.get(), records.data(), 4, nullptr, counts.data()), 0);
  ASSERT_EQ(manymatch_contains_batch(index.get(), records.data(), 4, nullptr, flags.data()), 0);
  EXPECT_EQ(counts, (std::array<uint64_t, 4>{4, 0, 0, 1}));
  EXPECT_EQ(flags, (std::array{true, false, false, true}));

  RecordMatch last{};
  const auto keep_last = [](const manymatch_record_match* matches, size_t count, void* kept) {
    const manymatch_record_match& match = matches[count - 1];
    *static_cast<RecordMatch*>(kept) = {match.record, match.start, match.end, match.pattern};
    return true;
  };
  ASSERT_EQ(manymatch_find_batch(index.get(), records.data(), 4, nullptr, keep_last, &last), 0);
  EXPECT_EQ(last, (RecordMatch{3, 0, 1, 1}));

  const auto replacements = c_list(Pieces{"1", "22"});
  manymatch_buffer* replaced = nullptr;
  ASSERT_EQ(
      manymatch_replace(index.get(), c_bytes("ab-b"), replacements.data(), 2, nullptr, &replaced),
      0);
  EXPECT_EQ(taken(replaced), "1-22");

  std::array<int64_t, 5> offsets{};
  ASSERT_EQ(manymatch_replace_batch(index.get(), records.data(), 4, replacements.data(), 1, nullptr,
                                    &replaced, offsets.data()),
            0);
  EXPECT_EQ(taken(replaced), "11a1");
  ASSERT_EQ(manymatch_tally_batch(index.get(), records.data(), 4, nullptr, counts.data()), 0);
  EXPECT_EQ(counts, (std::array<uint64_t, 4>{2, 3, 0, 1}));  // It writes only the first two.
}

TEST(CInterface, AScannerServesEveryWayInAndOutlivesItsIndex) {
  Generator random;
  const Patterns patterns = random.patterns(ascii_traps(), {40, 1, 4});
  const OwnedScanner scanner = c_scanner(c_compile(patterns));
  for (const size_t size : {20'000, 0, 50}) {
    const std::string text = random.text(patterns, ascii_traps(), size);
    MatchList expected = NaiveMatcher(patterns).find_all(text);

    manymatch_match first{};
    bool has_first = expected.empty();
    ASSERT_EQ(manymatch_scanner_find_first(scanner.get(), c_bytes(text), &first, &has_first), 0);
    ASSERT_EQ(has_first, !expected.empty());
    EXPECT_EQ(from_c(first), has_first ? expected.front() : Match{});

    MatchList found;
    manymatch_matches* lazy = nullptr;
    ASSERT_EQ(manymatch_matches_open(scanner.get(), c_bytes(text), &lazy), 0);
    const manymatch_match* batch = nullptr;
    for (size_t count = 0; manymatch_matches_next(lazy, &batch, &count) == 0 && count > 0;) {
      append_matches(batch, count, &found);
    }
    manymatch_matches_free(lazy);
    EXPECT_EQ(found, expected);

    found.clear();
    const auto buffers = c_list(random.cut(text, 30));
    ASSERT_EQ(manymatch_scanner_find_within(scanner.get(), buffers.data(), buffers.size(), 10, 900,
                                            append_matches, &found),
              0);
    std::erase_if(expected,
                  [](const Match& match) { return match.start < 10 || match.start >= 900; });
    EXPECT_EQ(found, expected);
  }
}

TEST(CInterface, RecordsMayBeSeparateOrPacked) {
  const OwnedScanner scanner = c_scanner(c_compile({"ab", "b"}));
  const auto separate = c_list(Pieces{"abab", "", "a", "b"});
  std::array<int32_t, 5> narrow{1, 5, 5, 6, 7};
  const std::array<int64_t, 5> wide{1, 5, 5, 6, 7};
  const auto replacements = c_list(Pieces{"1", "22"});
  std::array<uint64_t, 4> counts{};
  for (const manymatch_records& records :
       {manymatch_records{4, separate.data(), nullptr, nullptr, nullptr},
        manymatch_records{4, nullptr, "bababab", narrow.data(), nullptr},
        manymatch_records{4, nullptr, "bababab", nullptr, wide.data()}}) {
    counts = {};
    ASSERT_EQ(manymatch_scanner_count_batch(scanner.get(), &records, counts.data()), 0);
    EXPECT_EQ(counts, (std::array<uint64_t, 4>{4, 0, 0, 1}));
    std::array<uint64_t, 2> tally{};
    ASSERT_EQ(manymatch_scanner_tally_batch(scanner.get(), &records, tally.data()), 0);
    EXPECT_EQ(tally, (std::array<uint64_t, 2>{2, 3}));
    manymatch_buffer* replaced = nullptr;
    std::array<int64_t, 5> offsets{};
    ASSERT_EQ(manymatch_scanner_replace_batch(scanner.get(), &records, replacements.data(), 2,
                                              &replaced, offsets.data()),
              0);
    EXPECT_EQ(taken(replaced), "11a22");
    EXPECT_EQ(offsets, (std::array<int64_t, 5>{0, 2, 2, 3, 5}));
  }

  const auto is_refused_for = [&](const manymatch_records& records, std::string_view cause) {
    return fails(manymatch_scanner_count_batch(scanner.get(), &records, counts.data()),
                 MANYMATCH_INVALID_ARGUMENT, cause);
  };
  EXPECT_TRUE(is_refused_for({4, nullptr, "bababab", narrow.data(), wide.data()}, "one form"));
  EXPECT_TRUE(is_refused_for({4, nullptr, nullptr, narrow.data(), nullptr}, "data is null"));
  EXPECT_TRUE(is_refused_for({4, nullptr, "bababab", nullptr, nullptr}, "records is null"));
  narrow[2] = 4;
  EXPECT_TRUE(is_refused_for({4, nullptr, "bababab", narrow.data(), nullptr}, "decrease"));
}

TEST(CInterface, LineRules) {
  const OwnedIndex index = c_compile({"a"});
  const std::string text(
      "\xEF\xBB\xBF"
      "a\na\r\n\0a\0",
      11);
  manymatch_scan_options options = c_options();
  options.boundary = MANYMATCH_BOUNDARY_LINE;
  EXPECT_EQ(c_find_all(index, text, &options), (MatchList{{3, 4, 0}, {5, 6, 0}}));
  options.keep_byte_order_mark = true;
  EXPECT_EQ(c_find_all(index, text, &options), (MatchList{{5, 6, 0}}));
  options.keep_carriage_return = true;
  EXPECT_EQ(c_find_all(index, text, &options), MatchList{});
  options.line_terminator = "";
  EXPECT_EQ(c_find_all(index, text, &options), (MatchList{{9, 10, 0}}));
}

TEST(CInterface, MistakesAreNamed) {
  constexpr manymatch_status invalid = MANYMATCH_INVALID_ARGUMENT;
  const auto list = c_list(Pieces{"a", ""});
  manymatch_index* unmade = nullptr;
  EXPECT_TRUE(fails(manymatch_compile(list.data(), nullptr, 2, nullptr, &unmade), invalid,
                    "pattern 1 is empty"));
  EXPECT_EQ(unmade, nullptr);
  EXPECT_EQ(manymatch_last_error_entry(), 1U);

  const OwnedIndex index = c_compile({"a"});
  uint64_t count = 0;
  manymatch_scan_options options{};
  EXPECT_TRUE(fails(manymatch_count(nullptr, list[0], nullptr, &count), invalid, "index is null"));
  EXPECT_TRUE(fails(manymatch_count(index.get(), {nullptr, 1}, nullptr, &count), invalid, "text"));
  EXPECT_TRUE(
      fails(manymatch_count(index.get(), list[0], &options, &count), invalid, "struct_size"));
  options = c_options();
  options.kind = 7;
  EXPECT_TRUE(fails(manymatch_count(index.get(), list[0], &options, &count), invalid, "kind"));
  EXPECT_EQ(manymatch_last_error_entry(), SIZE_MAX);
  options = c_options();
  ++options.struct_size;
  EXPECT_TRUE(fails(manymatch_count(index.get(), list[0], &options, &count), invalid, "larger"));
  EXPECT_TRUE(fails(manymatch_scanner_count(nullptr, list[0], &count), invalid, "scanner is null"));
  EXPECT_TRUE(fails(manymatch_cuda_count(index.get(), {nullptr, 1, nullptr}, nullptr, &count),
                    invalid, "text is null"));
}

TEST(CInterface, StopsAndExceptionsBecomeStatuses) {
  const OwnedIndex index = c_compile({"a"});
  const auto find_with = [&](manymatch_sink sink) {
    return manymatch_find(index.get(), c_bytes("a"), nullptr, sink, nullptr);
  };
  EXPECT_EQ(find_with([](const manymatch_match*, size_t, void*) { return false; }),
            MANYMATCH_STOPPED);
  EXPECT_EQ(
      find_with([](const manymatch_match*, size_t, void*) -> bool { throw std::bad_alloc(); }),
      MANYMATCH_OUT_OF_MEMORY);

  manymatch_scan_options options = c_options();
  options.keep_going = [](void*) { return false; };
  uint64_t count = 99;
  EXPECT_EQ(manymatch_count(index.get(), c_bytes("a"), &options, &count), MANYMATCH_STOPPED);
  EXPECT_EQ(count, 99U);
}

}  // namespace
}  // namespace manymatch::test
