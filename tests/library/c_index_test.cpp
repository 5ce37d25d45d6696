// Making, storing and describing an index in C.
#include <cstring>
#include <filesystem>

#include "c_values.hpp"

namespace manymatch::test {
namespace {

TEST(CInterface, ASavedIndexKeepsItsPatternsAndLabels) {
  const std::string path = ::testing::TempDir() + "c-interface-" + std::to_string(getpid());
  ASSERT_EQ(manymatch_save(c_compile({"one", "two"}).get(), path.c_str()), MANYMATCH_OK);
  manymatch_index* index = nullptr;
  ASSERT_EQ(manymatch_load(path.c_str(), 0, &index), MANYMATCH_OK);
  manymatch_bytes pattern{};
  manymatch_bytes label{};
  EXPECT_EQ(manymatch_pattern_count(index), 2U);
  EXPECT_EQ(manymatch_pattern(index, 1, &pattern), MANYMATCH_OK);
  EXPECT_EQ(manymatch_label(index, 0, &label), MANYMATCH_OK);
  EXPECT_EQ(from_c(pattern), "two");
  EXPECT_EQ(from_c(label), "one");
  EXPECT_TRUE(
      fails(manymatch_pattern(index, 2, &pattern), MANYMATCH_INVALID_ARGUMENT, "pattern 2"));
  manymatch_index_free(index);

  std::filesystem::resize_file(path, 100);
  EXPECT_TRUE(fails(manymatch_load(path.c_str(), 0, &index), MANYMATCH_BAD_INDEX, "truncated"));
  std::filesystem::remove(path);
  EXPECT_TRUE(fails(manymatch_load(path.c_str(), 0, &index), MANYMATCH_IO_ERROR, "No such file"));
}

TEST(CInterface, SerializingKeepsTheOptionsThatOtherProgramsRead) {
  manymatch_scan_options words = c_options();
  words.boundary = MANYMATCH_BOUNDARY_WORD;
  words.word_chars_left = "-";
  manymatch_buffer* buffer = nullptr;
  ASSERT_EQ(manymatch_options_metadata(&words, &buffer), 0);
  const std::string metadata = taken(buffer);
  EXPECT_EQ(SavedOptions::from_metadata(metadata),
            (SavedOptions{.whole_word = true, .word_chars_left = "-"}));

  ASSERT_EQ(manymatch_serialize(c_compile({"a"}).get(), c_bytes(metadata), &buffer), 0);
  manymatch_index* index = nullptr;
  ASSERT_EQ(manymatch_deserialize(c_bytes(taken(buffer)), nullptr, &index), 0);
  const OwnedIndex loaded(index, manymatch_index_free);
  EXPECT_EQ(from_c(manymatch_metadata(index)), metadata);
  manymatch_scan_options options = c_options();
  EXPECT_EQ(c_find_all(loaded, "aa -a a", &options).size(), 4U);
  options.use_saved_options = true;
  EXPECT_EQ(c_find_all(loaded, "aa -a a", &options), (MatchList{{6, 7, 0}}));
}

TEST(CInterface, CompilingAndRebuildingCanBeStopped) {
  const Patterns patterns = Generator().patterns(alphabet_of("abcdefgh"), {2000, 6, 9});
  const auto list = c_list(patterns);
  auto compiling = c_defaults<manymatch_compile_options>();
  compiling.keep_going = [](void*) { return false; };
  manymatch_index* index = nullptr;
  EXPECT_EQ(manymatch_compile(list.data(), nullptr, list.size(), &compiling, &index),
            MANYMATCH_STOPPED);

  auto loading = c_defaults<manymatch_load_options>();
  loading.flags = MANYMATCH_LOAD_REBUILD;
  loading.keep_going = compiling.keep_going;
  const std::string saved = Index(patterns).serialize();
  EXPECT_EQ(manymatch_deserialize(c_bytes(saved), &loading, &index), MANYMATCH_STOPPED);
  EXPECT_EQ(index, nullptr);
}

TEST(CInterface, InfoIsThatOfTheIndex) {
  auto options = c_defaults<manymatch_compile_options>();
  options.case_folding = MANYMATCH_FOLD_ASCII;
  options.partitions = 2;
  const OwnedIndex index = c_compile({"one", "three"}, &options);
  auto info = c_defaults<manymatch_index_info>();
  ASSERT_EQ(manymatch_info(index.get(), &info), 0);
  EXPECT_EQ(info.engine, MANYMATCH_ENGINE_DFA);
  EXPECT_EQ(info.case_folding, MANYMATCH_FOLD_ASCII);
  EXPECT_TRUE(info.has_labels);
  EXPECT_EQ(info.entries, 2U);
  EXPECT_EQ(info.longest_match, 5U);
  EXPECT_EQ(info.partitions, 2U);
  manymatch_partition_info part{};
  ASSERT_EQ(manymatch_partition(index.get(), 1, &part), 0);
  EXPECT_EQ(part.patterns, 1U);
  EXPECT_TRUE(
      fails(manymatch_partition(index.get(), 2, &part), MANYMATCH_INVALID_ARGUMENT, "partition 2"));

  info.struct_size = offsetof(manymatch_index_info, entries);
  info.entries = 99;
  ASSERT_EQ(manymatch_info(index.get(), &info), 0);
  EXPECT_EQ(info.entries, 99U);

  uint32_t isa = 0;
  ASSERT_EQ(manymatch_active_isa(MANYMATCH_ISA_SCALAR, &isa), 0);
  EXPECT_EQ(isa, MANYMATCH_ISA_SCALAR);
}

TEST(CInterface, RulesReachTheLibraryAndComeBackInInfo) {
  const auto compiled_with = [](const Patterns& entries, void (*set)(manymatch_compile_options&)) {
    auto options = c_defaults<manymatch_compile_options>();
    set(options);
    OwnedIndex index = c_compile(entries, &options);
    auto info = c_defaults<manymatch_index_info>();
    EXPECT_EQ(manymatch_info(index.get(), &info), 0);
    const auto rules_in = [](const auto& all) {
      return std::tuple(all.normalize, all.ngrams, all.kmers, all.both_strands, all.hex, all.wide,
                        all.indicators, all.canonical, all.escapes, all.mismatches, all.iupac);
    };
    EXPECT_EQ(rules_in(info), rules_in(options));
    return index;
  };
  const OwnedIndex hex = compiled_with({"61 6?"}, [](auto& options) { options.hex = true; });
  EXPECT_EQ(c_find_all(hex, "az ab"), (MatchList{{3, 5, 0}}));
  const OwnedIndex wide = compiled_with({"a"}, [](auto& options) { options.wide = true; });
  EXPECT_EQ(c_find_all(wide, std::string_view("a\0", 2)), (MatchList{{0, 1, 0}, {0, 2, 0}}));
  const OwnedIndex feed = compiled_with({"# A feed", "10.0.0.0/8 ::1", "@@a", "@@b", "what?"},
                                        [](auto& options) { options.indicators = true; });
  EXPECT_EQ(c_find_all(feed, "10.1.2.3 11.1.2.3"), (MatchList{{0, 8, 0}}));
  size_t entry = 0;
  EXPECT_EQ(manymatch_entry(feed.get(), 0, &entry), 0);
  EXPECT_EQ(entry, 1U);
  manymatch_index_info read{};
  read.struct_size = sizeof read;
  EXPECT_EQ(manymatch_info(feed.get(), &read), 0);
  EXPECT_EQ(std::tuple(read.crowded.first, read.skipped.count, read.unrecognized.first),
            std::tuple(1U, 2U, 4U));
  const OwnedIndex pairs = compiled_with({"a b c"}, [](auto& options) {
    options.ngrams = 2;
    options.normalize = MANYMATCH_NORMALIZE_ACCENTS | MANYMATCH_NORMALIZE_SPACES;
  });
  EXPECT_EQ(c_find_all(pairs, "b  ç, a, b"), (MatchList{{0, 5, 1}}));
  const OwnedIndex spelt = compiled_with({"\u00E9 a"}, [](auto& options) {
    options.normalize = MANYMATCH_NORMALIZE_TYPOGRAPHY;
    options.canonical = options.escapes = true;
  });
  EXPECT_EQ(c_find_all(spelt, "e\\u0301  a"), (MatchList{{0, 10, 0}}));
  const OwnedIndex reads = compiled_with({"AAC"}, [](auto& options) {
    options.kmers = 3;
    options.both_strands = true;
  });
  EXPECT_EQ(c_find_all(reads, "gtt"), (MatchList{{0, 3, 1}}));
  const OwnedIndex primer = compiled_with({"AYCG"}, [](auto& options) {
    options.mismatches = 1;
    options.iupac = true;
  });
  EXPECT_EQ(c_find_all(primer, "ATCA"), (MatchList{{0, 4, 0}}));
  uint32_t distance = 0;
  EXPECT_EQ(manymatch_distance(primer.get(), 0, {"ATCA", 4}, &distance), 0);
  EXPECT_EQ(distance, 1U);
}

TEST(CInterface, AgreesWithCppUnderEveryCombinationOfRules) {
  using namespace std::string_view_literals;
  const Patterns entries{"CAAC", "ACDC"};
  const auto text = "CAAC caac GUUG AC-DC C\0A\0A\0C\0 \xCA\xAC \xCA\0\xAC\0"sv;
  size_t matches = 0;
  for (uint32_t bits = 0; bits < 512; ++bits) {
    const auto has = [bits](int bit) { return (bits >> bit & 1) != 0; };
    const Rules rules{{.punctuation = has(0)},
                      has(1) ? 1U : 0U,
                      has(2) ? 3U : 0U,
                      has(3),
                      has(4),
                      has(5),
                      has(6),
                      has(7),
                      has(8)};
    auto options = c_defaults<manymatch_compile_options>();
    options.normalize = has(0) ? MANYMATCH_NORMALIZE_PUNCTUATION : 0;
    std::tie(options.ngrams, options.kmers, options.both_strands, options.hex, options.wide,
             options.indicators, options.canonical, options.escapes) =
        std::tie(rules.ngrams, rules.kmers, rules.both_strands, rules.hex, rules.wide,
                 rules.indicators, rules.canonical, rules.escapes);
    // These entries spell no bases in hex.
    const Patterns listed = rules.hex && rules.both_strands ? Patterns{"43414143"} : entries;
    if (const std::optional<RuleConflict> conflict = find_conflict(rules)) {
      manymatch_index* index = nullptr;
      ASSERT_TRUE(fails(manymatch_compile(nullptr, nullptr, 0, &options, &index),
                        MANYMATCH_INVALID_ARGUMENT, conflict->other));
      continue;
    }
    const MatchList expected = Index(listed, with_rules(rules)).find_all(text);
    ASSERT_EQ(c_find_all(c_compile(listed, &options), text), expected) << bits;
    matches += expected.size();
  }
  EXPECT_GT(matches, 50);
}

TEST(CInterface, LetterCasesAndTheRulesOfAScan) {
  const std::array<uint8_t, 2> cases{MANYMATCH_CASE_IGNORE_ASCII, MANYMATCH_CASE_AS_SET};
  auto compiling = c_defaults<manymatch_compile_options>();
  compiling.letter_cases = cases.data();
  const OwnedIndex index = c_compile({"a", "b\n"}, &compiling);
  manymatch_scan_options options = c_options();
  EXPECT_EQ(c_find_all(index, "AB\nab\n", &options), (MatchList{{0, 1, 0}, {3, 4, 0}, {4, 6, 1}}));
  options.max_per_pattern = 1;
  EXPECT_EQ(c_find_all(index, "AB\nab\n", &options), (MatchList{{0, 1, 0}, {4, 6, 1}}));
  options.within_lines = true;
  EXPECT_EQ(c_find_all(index, "AB\nab\n", &options), (MatchList{{0, 1, 0}}));
}

// The structs as programs built against the first release have them. Never change these.
struct FirstCompileOptions {
  size_t struct_size;
  uint32_t case_folding, engine, partitions, threads;
};

struct FirstScanOptions {
  size_t struct_size;
  uint32_t kind, boundary, device, threads;
  bool ascii_words;
  const char *word_chars_left, *word_chars_right;
  bool (*keep_going)(void* context);
  void* keep_going_context;
};

// Rubbish follows it, as it may in a caller's memory.
template <class Current, class First>
Current laid_out(First first) {
  first.struct_size = sizeof first;
  Current current{};
  std::memset(&current, 0xA5, sizeof current);
  std::memcpy(&current, &first, sizeof first);
  return current;
}

TEST(CInterface, TheFirstReleasesStructsStillWork) {
  const auto compiling = laid_out<manymatch_compile_options>(FirstCompileOptions{0, 1, 2, 1, 1});
  int calls = 0;
  const auto count_calls = [](void* counted) { return ++*static_cast<int*>(counted) > 0; };
  const auto scanning = laid_out<manymatch_scan_options>(
      FirstScanOptions{0, 1, 1, 0, 1, true, "<", ">", count_calls, &calls});
  EXPECT_EQ(c_find_all(c_compile({"a", "a b"}, &compiling), "<a a> éA B", &scanning),
            (MatchList{{8, 11, 1}}));
  EXPECT_GT(calls, 0);
}

}  // namespace
}  // namespace manymatch::test
