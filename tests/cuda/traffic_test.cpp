// What crosses the bus to the host, and how often the text is searched.
#include "emulated_machine.hpp"

namespace manymatch::test {
namespace {

// A few counts come back for each piece, and for each load of matches.
constexpr uint64_t bytes_of_counts = 100;

class Traffic : public EmulatedMachine {
 protected:
  static uint64_t bytes_fetched_by(const std::function<void()>& call) {
    machine.bytes_to_host = 0;
    call();
    return machine.bytes_to_host;
  }

  static std::vector<ScanOptions> every_rule() {
    std::vector<ScanOptions> rules;
    for (const Kind kind : every_kind) {
      for (const Boundary boundary : {Boundary::none, Boundary::word, Boundary::line}) {
        rules.push_back(on_gpu({.kind = kind, .boundary = boundary}));
      }
    }
    return rules;
  }

  // Most positions have a hit.
  const Patterns patterns{"a", "b", "ab", "ba", "aba", "ab"};
  const Index index{to_list(patterns), {.engine = Engine::dfa}};
  const std::string text = Generator().string(alphabet_of("aaabbb \n"), 4000);
  const UploadedText uploaded{text};
};

TEST_F(Traffic, CountsAndTalliesFetchNoHits) {
  for (const ScanOptions& rule : every_rule()) {
    EXPECT_LE(bytes_fetched_by([&] { cuda::count(index, uploaded.get(), rule); }), bytes_of_counts);
    EXPECT_LE(bytes_fetched_by([&] { cuda::tally(index, uploaded.get(), rule); }),
              bytes_of_counts + sizeof(uint64_t) * patterns.size());
  }
}

TEST_F(Traffic, FindFetchesNoMoreThanItsMatches) {
  for (const ScanOptions& rule : every_rule()) {
    MatchList found;
    const uint64_t fetched =
        bytes_fetched_by([&] { cuda::find(index, uploaded.get(), collect_into(found), rule); });
    ASSERT_EQ(found, NaiveMatcher(patterns, CaseFolding::none).find_all(text, rule));
    EXPECT_GE(fetched, sizeof(Match) * found.size());
    EXPECT_LE(fetched, sizeof(Match) * found.size() + bytes_of_counts);
  }
}

TEST_F(Traffic, MatchesCanStayOnTheDevice) {
  for (const ScanOptions& rule : every_rule()) {
    EXPECT_LE(bytes_fetched_by([&] { cuda::find_all(index, uploaded.get(), rule); }),
              bytes_of_counts);
  }
}

TEST_F(Traffic, ABatchFetchesOneCountForEachRecord) {
  const Pieces pieces = Generator().cut(text, 400);
  const Records records(pieces);
  const uint64_t most = bytes_of_counts + sizeof(uint64_t) * records.size();
  for (const ScanOptions& rule : every_rule()) {
    EXPECT_LE(bytes_fetched_by([&] { index.count_batch(records, rule); }), most);
    EXPECT_LE(bytes_fetched_by([&] { index.contains_batch(records, rule); }), most);
  }
}

TEST_F(Traffic, TextIsSearchedOnceHoweverLittleRoomMatchesHave) {
  ScanOptions options = on_gpu();
  options.gpu.hit_capacity = 10;
  EXPECT_EQ(index.find_all(text, options), index.find_all(text));
  EXPECT_EQ(machine.searches, 1U);
}

TEST_F(Traffic, AFloodedTextIsSearchedTwice) {
  const Index flooded(to_list(nested_runs(16, 100)), {.engine = Engine::filter});
  const std::string flood(9000, 'a');
  flooded.count(std::string(flood.size(), 'b'), on_gpu());
  const uint64_t filter_groups = std::exchange(machine.searches, 0);
  EXPECT_EQ(flooded.tally(flood, on_gpu()), flooded.tally(flood));
  EXPECT_EQ(machine.searches, filter_groups + 1);
}

TEST_F(Traffic, ADfaBehindTheFilterRunsOnlyOnAFloodAndSparesTheHostATrip) {
  const Index nested(to_list(nested_runs(16, 100)), {.engine = Engine::filter});
  const std::string flood(9000, 'a');
  const auto trips_for = [&](const std::string& searched, bool floods_on_device) {
    ScanOptions options = on_gpu();
    options.gpu.floods_on_device = floods_on_device;
    machine = {};
    EXPECT_EQ(nested.count(searched, options), nested.count(searched));
    return machine.copies_to_host;
  };
  EXPECT_EQ(trips_for(flood, true), 2U);  // The first flood has the DFA built.
  EXPECT_EQ(trips_for(flood, true), 1U);
  EXPECT_EQ(trips_for(flood, false), 2U);
  EXPECT_EQ(trips_for(std::string(9000, 'b') + flood.substr(0, 17), true), 1U);
  EXPECT_EQ(machine.texture_reads, 0U);
}

}  // namespace
}  // namespace manymatch::test
