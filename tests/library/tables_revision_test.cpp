// A saved index's tables are read as they lie if it has today's tables_revision. So the tables of
// some sets are recorded as digests, and may change only along with the revision. After raising it:
//
//   MANYMATCH_WRITE_DIGESTS=1 build/release/library_tests --gtest_filter='TablesRevision.*'
#include <fstream>
#include <map>

#include "index/compiled_set.hpp"
#include "index/saved_format.hpp"
#include "support/comparison.hpp"
#include "transforms/case_folding.hpp"

namespace manymatch::test {
namespace {

using Digests = std::map<std::string, uint64_t>;

constexpr const char* digests_path = DATA_FOLDER "/library/table-digests.txt";

struct TableBytes final : FieldWriter {
  void add_value(std::string_view value) override { bytes += value; }
  void add_table(std::string_view table, size_t items) override {
    value(uint64_t{items});
    bytes += table;
  }

  std::string bytes;
};

uint64_t digest_of(const Patterns& patterns, const CompileOptions& options) {
  const SetSource source = Index(patterns, options).compiled().source;
  TableBytes tables;
  // Plans differ by target, whichever one this processor has.
  for (const Target target : {Target::scalar, Target::avx2, Target::avx512_vbmi}) {
    const std::shared_ptr<CompiledSet> set = compile(source, 1, target);
    // A guard holds an estimate, whose last bits may differ between compilers.
    for (Finder& finder : set->finders) {
      if (Layer* const layer = std::get_if<Layer>(&finder)) layer->guard = FloodGuard();
    }
    visit_fields(std::as_const(*set), tables);
  }
  const std::string_view bytes = tables.bytes;
  return saved::body_checksum({&bytes, 1}, 1);
}

// Not Generator's, which are free to change.
Patterns fixed_patterns(std::string_view letters, const SetShape& shape) {
  std::mt19937_64 random(shape.count);  // NOLINT(cert-msc*)
  Patterns patterns(shape.count);
  for (std::string& pattern : patterns) {
    pattern.resize(shape.shortest + random() % (shape.longest - shape.shortest + 1));
    for (char& letter : pattern) letter = letters[random() % letters.size()];
  }
  return patterns;
}

// Between them, the sets should reach every kind of searcher, transform and check.
Digests todays_digests() {
  const std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
  const Patterns words = fixed_patterns(letters, {1000, 3, 12});
  const Patterns unicode{"Привет", "STRASSE", "k", "\xD0", "k", "ﬁn  de", "Café!"};
  Patterns addresses = fixed_patterns("0123456789", {5000, 9, 12});
  for (std::string& address : addresses) address[2] = address[5] = address[7] = '.';
  return {
      {"tables_revision", saved::tables_revision},
      {"unicode_version", unicode_version()},
      {"one", digest_of({"one"}, {})},
      {"few-short", digest_of(fixed_patterns(letters, {12, 1, 3}), {})},
      {"few", digest_of(fixed_patterns(letters, {20, 4, 8}), {})},
      {"words", digest_of(words, {.case_folding = CaseFolding::ascii})},
      {"dense", digest_of(fixed_patterns("etaoinshr", {4000, 1, 8}), {.engine = Engine::filter})},
      {"long", digest_of(fixed_patterns(letters, {500, 40, 60}), {})},
      {"numbers", digest_of(fixed_patterns("0123456789", {2000, 9, 9}), {})},
      {"anchored", digest_of(addresses, {})},
      {"wu-manber", digest_of(words, {.engine = Engine::wu_manber})},
      {"dfa", digest_of(words, {.partitions = 2})},
      {"compact-dfa", digest_of(words, {.engine = Engine::dfa, .dfa_memory_budget = 4096})},
      {"unicode", digest_of(unicode, {.case_folding = CaseFolding::unicode})},
      {"normalized", digest_of(unicode, {.normalize = {true, true, true, true}, .ngrams = 2})},
      {"kmers",
       digest_of(fixed_patterns("ACGT", {5, 50, 500}), {.kmers = 21, .both_strands = true})},
      {"short-texts",
       digest_of({"a", "bc", "defg", "a longer pattern of several words"}, {.short_texts = true})},
      {"signatures", digest_of({"4d5a??0?", "00ff"}, {.hex = true, .wide = true})},
      {"indicators", digest_of({"bad.example", "10.8.0.0/20", "::1", "a/b"}, {.indicators = true})},
  };
}

Digests recorded_digests() {
  Digests digests;
  std::ifstream file(digests_path);
  for (std::string name; file >> name;) file >> digests[name];
  return digests;
}

TEST(TablesRevision, RisesWheneverTheTablesChange) {
  const Digests today = todays_digests();
  Digests recorded = recorded_digests();
  const auto is_as_recorded = [&](const char* name) { return recorded[name] == today.at(name); };
  if (is_as_recorded("tables_revision") && is_as_recorded("unicode_version")) {
    for (const auto& [name, digest] : today) {
      ASSERT_TRUE(!recorded.contains(name) || recorded[name] == digest)
          << "The tables of '" << name << "' have changed: raise tables_revision.";
    }
  }
  if (std::getenv("MANYMATCH_WRITE_DIGESTS") != nullptr) {
    std::ofstream file(digests_path);
    for (const auto& [name, digest] : today) file << name << ' ' << digest << '\n';
    ASSERT_TRUE(file.flush());
  } else if (is_as_recorded("tables_revision") && !is_as_recorded("unicode_version")) {
    GTEST_SKIP() << "The digests are for another version of Unicode.";
  } else {
    EXPECT_EQ(recorded, today) << "Run this test with MANYMATCH_WRITE_DIGESTS=1.";
  }
}

}  // namespace
}  // namespace manymatch::test
