// Saving and loading: what comes back, what is refused, and that old files still open.
#include <sys/resource.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "index/compiled_set.hpp"
#include "index/saved_format.hpp"
#include "searchers/filter/filter.hpp"
#include "searchers/searcher_of.hpp"
#include "support/comparison.hpp"
#include "support/resealing.hpp"
#include "transforms/case_folding.hpp"

namespace manymatch::test {
namespace {

namespace fs = std::filesystem;

class SavedIndex : public ::testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder); }
  void TearDown() override { fs::remove_all(folder); }

  const fs::path folder =
      fs::temp_directory_path() / ("manymatch-" + std::to_string(std::random_device()()));
  const fs::path path = folder / "set.mmi";
};

std::string with_header(std::string file, const std::function<void(saved::Header&)>& change) {
  saved::Header header{};
  std::memcpy(&header, file.data(), sizeof header);
  change(header);
  std::memcpy(file.data(), &header, sizeof header);
  return resealed(file);
}

AssertionResult is_refused(std::string_view file, std::string_view cause) {
  return refuses([&] { Index::deserialize(file); }, ErrorCode::bad_index, cause);
}

TEST_F(SavedIndex, GivesTheSameMatchesOnEveryInstructionSet) {
  Generator random;
  for (const CaseFolding folding : every_folding) {
    for (const size_t count : {0, 5, 700}) {
      const Patterns patterns = random.patterns(unicode_traps(), {count, 2, 24});
      const std::string text = random.text(patterns, unicode_traps(), 5000);
      const MatchList expected = NaiveMatcher(patterns, folding).find_all(text);
      for (CompileOptions options : every_engine()) {
        options.case_folding = folding;
        const Index compiled(to_list(patterns), options);
        const Index loaded = Index::deserialize(compiled.serialize());
        EXPECT_EQ(loaded.info().engine, compiled.info().engine);
        for (const Isa isa : {Isa::scalar, Isa::neon, Isa::avx2, Isa::avx512}) {
          ASSERT_EQ(loaded.find_all(text, {.max_isa = isa}), expected);
        }
      }
    }
  }
}

TEST_F(SavedIndex, OutlivesItsFileAndSavesAgainUnchanged) {
  Index({"one", "two"}).save(path, "note");
  const Index loaded = Index::load(path);
  EXPECT_EQ(loaded.serialize("note"), Index({"one", "two"}).serialize("note"));
  Index({"three"}).save(path);
  EXPECT_EQ(loaded.count("one two three"), 2);
  EXPECT_EQ(loaded.metadata(), "note");
  EXPECT_EQ(Index::load(path).count("one two three"), 1);
}

TEST_F(SavedIndex, AnotherRevisionOfTheTablesIsRebuiltFromThePatterns) {
  const std::string file = with_header(Index({"Ab", "b"}, {CaseFolding::ascii}).serialize(),
                                       [](saved::Header& header) { ++header.tables_revision; });
  EXPECT_EQ(Index::deserialize(file).find_all("aB"), (MatchList{{0, 2, 0}, {1, 2, 1}}));
}

// Never write these files again.
TEST_F(SavedIndex, FilesOfFormatVersionOneOpenWhole) {
  const Patterns patterns{"he",     "She", "hers",
                          "Привет", "he",  "a pattern that is longer than most"};
  const std::string text = "uSHErs, ПРИВЕТ: A pattern that is longer than most; he";
  const MatchList expected = NaiveMatcher(patterns, CaseFolding::unicode).find_all(text);
  for (const Engine engine : {Engine::filter, Engine::dfa, Engine::wu_manber}) {
    for (const bool rebuild : {false, true}) {
      const std::string file = "library/version-1-" + std::string(name(engine)) + ".mmi";
      const Index index = Index::load(fs::path(DATA_FOLDER) / file, {.rebuild = rebuild});
      EXPECT_EQ(index.info().engine, engine);
      EXPECT_EQ(index.size(), patterns.size());
      EXPECT_EQ(index.pattern(3), "Привет");
      EXPECT_EQ(index.label(3), "greeting");
      EXPECT_EQ(index.metadata(), "a note");
      EXPECT_EQ(index.find_all(text), expected);
      EXPECT_EQ(index.find_all(text, {.max_isa = Isa::scalar}), expected);
    }
  }
}

TEST_F(SavedIndex, FilesOfTheFirstReleaseOpenWhole) {
  const auto load = [](const char* name) {
    return Index::load(fs::path(DATA_FOLDER) / "61d5344" / name);
  };
  const Index labelled = load("command-labels.mmi");
  EXPECT_EQ(labelled.find_all("BETA, привет"), (MatchList{{0, 4, 1}, {6, 18, 2}}));
  EXPECT_EQ(labelled.label(2), "greeting");
  EXPECT_EQ(load("command-hex.mmi").find_all(std::string("MZ\0\xFF\nA", 6)),
            (MatchList{{0, 2, 0}, {2, 6, 1}}));
  EXPECT_EQ(load("command-both-strands.mmi").find_all("CGTT"), (MatchList{{0, 4, 1}}));
  EXPECT_EQ(load("python-words.mmi").find_all("ZÜRICH"), (MatchList{{0, 7, 2}}));
  const Index partitioned = load("python-bytes.mmi");
  EXPECT_EQ(partitioned.find_all("abc"), (MatchList{{0, 3, 1}}));
  EXPECT_EQ(partitioned.info().partitions.size(), 2);
}

TEST_F(SavedIndex, EveryTruncationAndEveryAlteredByteIsRefused) {
  const std::string file = Index({"he", "she"}, {.engine = Engine::dfa}).serialize();
  for (size_t size = 1; size < file.size(); ++size) {
    ASSERT_TRUE(is_refused(file.substr(0, size), "truncated")) << size;
  }
  for (size_t at = 0; at < file.size(); ++at) {
    std::string altered = file;
    altered[at] = static_cast<char>(altered[at] ^ (1 << at % 8));
    ASSERT_TRUE(is_refused(altered, at < 8 ? "not a manymatch index" : "altered")) << at;
  }
  EXPECT_TRUE(is_refused(file + '\n', "altered"));
}

TEST_F(SavedIndex, ForeignAndNewerFilesAreRefusedWithTheReason) {
  EXPECT_TRUE(is_refused("", "empty"));
  EXPECT_TRUE(is_refused("a list\nof patterns\n", "not a manymatch index"));
  const auto raise_version = [](saved::Header& header) { ++header.format_version; };
  EXPECT_TRUE(is_refused(with_header(Index({"a"}).serialize(), raise_version), "newer manymatch"));
  EXPECT_TRUE(refuses([&] { Index::load(path); }, ErrorCode::io, "set.mmi: No such file"));
  EXPECT_TRUE(refuses([&] { Index::load(folder); }, ErrorCode::io, "not a regular file"));
}

TEST_F(SavedIndex, AnotherVersionOfUnicodeIsRebuiltFromThePatterns) {
  constexpr size_t bytes_from_version_on = 49;
  for (const CompileOptions& options :
       {CompileOptions{CaseFolding::unicode}, CompileOptions{.normalize = {.nfkc = true}}}) {
    const std::string file = Index({"\u212B"}, options).serialize();
    const uint32_t version = unicode_version();
    const size_t at = file.find(std::string_view(reinterpret_cast<const char*>(&version), 4));
    ASSERT_NE(at, std::string::npos);
    // Nothing follows the source, so the file opens only if its tables are not read.
    std::string older = file.substr(0, at + bytes_from_version_on);
    EXPECT_TRUE(is_refused(resealed(older), "malformed"));
    --older[at + 2];
    EXPECT_EQ(Index::deserialize(resealed(older)).count("\u00C5"), 1);
  }
}

TEST_F(SavedIndex, IsCopiedSoThatOverwritingItsFileIsHarmless) {
  const std::string text = "one two " + std::string(200'000, '.') + " one two";
  PatternList list;
  list.add("one", std::string(size_t{17} << 20, 'x'));
  Index(list).save(path);
  const Index loaded = Index::load(path);
  fs::resize_file(path, 0);
  EXPECT_EQ(loaded.find_all(text), NaiveMatcher({"one"}).find_all(text));
  EXPECT_EQ(loaded.label(0).back(), 'x');
  EXPECT_NO_THROW(loaded.check_unchanged());
}

TEST_F(SavedIndex, IsMappedOnRequestAndCanTellIfItsFileWasOverwritten) {
  for (const std::string& other : {Index({"two"}).serialize(), std::string()}) {
    Index({"one"}).save(path);
    const Index mapped = Index::load(path, {.map = true});
    EXPECT_EQ(mapped.count("one two one"), 2);
    EXPECT_NO_THROW(mapped.check_unchanged());
    std::ofstream(path) << other;
    EXPECT_TRUE(refuses([&] { mapped.check_unchanged(); }, ErrorCode::bad_index, "set.mmi"));
    EXPECT_TRUE(refuses([&] { mapped.serialize(); }, ErrorCode::bad_index, "overwritten"));
  }
}

TEST_F(SavedIndex, ALoadTakesTheCostlyTablesFromTheFile) {
  Generator random;
  const Patterns patterns = random.patterns(all_bytes(), {3000, 8, 20});
  const Index loaded = Index::deserialize(Index(patterns, {.engine = Engine::filter}).serialize());
  // The first table of a file is its patterns, and the others follow it.
  const char* const start = loaded.pattern(0).data();
  const Layer& layer = *loaded.compiled().only_layer();
  const auto is_in_file = [&, size = loaded.serialize().size()](const void* table) {
    return reinterpret_cast<uintptr_t>(table) - reinterpret_cast<uintptr_t>(start) < size;
  };
  EXPECT_TRUE(is_in_file(layer.keys.keys.data()));
  EXPECT_TRUE(is_in_file(tables_of<Filter>(*layer.searcher)->groups.front().bloom.data()));
}

TEST(SavedOptions, ComeBackAsTheyWereSaved) {
  const SavedOptions options{.kind = Kind::first,
                             .whole_word = true,
                             .word_chars = "\"\\\n -",
                             .word_chars_right = "é",
                             .both_strands = true,
                             .empty_patterns = {0, 7}};
  EXPECT_EQ(SavedOptions::from_metadata(options.to_metadata()), options);
  EXPECT_EQ(SavedOptions::from_metadata(SavedOptions{}.to_metadata()), SavedOptions{});
  EXPECT_EQ(options.scan_options().words.extra_right, "é\"\\\n -");
  EXPECT_EQ(SavedOptions::from_metadata("a note"), std::nullopt);
  const std::string newer = options.to_metadata() + "\nfuzzy \"yes\"";
  EXPECT_TRUE(refuses([&] { SavedOptions::from_metadata(newer); }, ErrorCode::bad_index, "fuzzy"));
}

TEST(SavedOptions, AreReadFromTheFirstCommandsForm) {
  const auto options_in = [](const char* name) {
    return SavedOptions::from_metadata(
        Index::load(fs::path(DATA_FOLDER) / "61d5344" / name).metadata());
  };
  EXPECT_EQ(options_in("command-hex.mmi"), SavedOptions{.hex = true});
  EXPECT_EQ(options_in("command-labels.mmi"), SavedOptions{.labels = true});
  EXPECT_EQ(options_in("command-both-strands.mmi"), SavedOptions{.both_strands = true});
  EXPECT_EQ(options_in("command-empty-pattern.mmi"), SavedOptions{.empty_patterns = {1}});
}

TEST_F(SavedIndex, AFailedSaveLeavesTheOldFileAndNoOther) {
  Index({"old"}).save(path);
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit tiny{100, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  const auto result = refuses([&] { Index({"new"}).save(path); }, ErrorCode::io, "too large");
  setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, handler);

  EXPECT_TRUE(result);
  EXPECT_EQ(Index::load(path).pattern(0), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), fs::directory_iterator()), 1);
}

}  // namespace
}  // namespace manymatch::test
