// Placements, which and flows in C.
#include <set>

#include "c_values.hpp"

namespace manymatch::test {
namespace {

using OwnedScratch = std::unique_ptr<manymatch_scratch, decltype(&manymatch_scratch_free)>;
using PatternNumbers = std::set<uint32_t>;

OwnedScratch c_scratch() {
  manymatch_scratch* scratch = nullptr;
  EXPECT_EQ(manymatch_scratch_open(MANYMATCH_ISA_BEST, &scratch), MANYMATCH_OK);
  return {scratch, manymatch_scratch_free};
}

OwnedIndex c_compile_for_packets(const Patterns& patterns,
                                 const manymatch_placement* placements = nullptr) {
  auto options = c_defaults<manymatch_compile_options>();
  options.placements = placements;
  options.short_texts = true;
  options.sample = c_bytes("some typical text");
  return c_compile(patterns, &options);
}

TEST(CShortTexts, WhichKeepsToPlacements) {
  const manymatch_placement placements[] = {{0, 2}, {3, 0}, {}};
  const OwnedIndex index = c_compile_for_packets({"ab", "ab", "x"}, placements);
  auto info = c_defaults<manymatch_index_info>();
  ASSERT_EQ(manymatch_info(index.get(), &info), MANYMATCH_OK);
  EXPECT_TRUE(info.has_placements && info.short_texts);
  manymatch_placement second{};
  ASSERT_EQ(manymatch_placement_of(index.get(), 1, &second), MANYMATCH_OK);
  EXPECT_EQ(std::pair(second.min_start, second.max_end), std::pair(uint64_t{3}, uint64_t{0}));

  const OwnedScratch scratch = c_scratch();
  ASSERT_EQ(manymatch_scratch_reserve(scratch.get(), index.get()), MANYMATCH_OK);
  EXPECT_GT(manymatch_scratch_bytes(scratch.get()), 0U);
  const auto texts = c_list(std::vector<std::string_view>{"abxx", "", "xab", "ab ab ab"});
  const PatternNumbers expected[] = {{0, 2}, {}, {2}, {0, 1}};
  const manymatch_records records{texts.size(), texts.data(), nullptr, nullptr, nullptr};
  const uint32_t* found = nullptr;
  for (size_t record = 0; record < texts.size(); ++record) {
    size_t count = 0;
    ASSERT_EQ(manymatch_which(index.get(), texts[record], scratch.get(), &found, &count), 0);
    EXPECT_EQ(PatternNumbers(found, found + count), expected[record]);
  }
  std::vector<int64_t> offsets(texts.size() + 1);
  ASSERT_EQ(manymatch_which_batch(index.get(), &records, scratch.get(), &found, offsets.data()), 0);
  ASSERT_EQ(offsets, (std::vector<int64_t>{0, 2, 2, 3, 5}));
  for (size_t record = 0; record < texts.size(); ++record) {
    EXPECT_EQ(PatternNumbers(found + offsets[record], found + offsets[record + 1]),
              expected[record]);
  }
  EXPECT_TRUE(fails(manymatch_which_batch(index.get(), &records, nullptr, &found, offsets.data()),
                    MANYMATCH_INVALID_ARGUMENT, "scratch is null"));
}

TEST(CShortTexts, AFlowMayBeMovedAndCopiedAtAnyCut) {
  const std::string pattern = "a pattern that is longer than a flow's own bytes";
  const std::string text = "..." + pattern;
  const OwnedIndex index = c_compile_for_packets({pattern});
  const OwnedScratch scratch = c_scratch();
  const auto feed = [&](manymatch_flow& flow, std::string_view piece) {
    MatchList found;
    EXPECT_EQ(
        manymatch_feed(index.get(), &flow, c_bytes(piece), scratch.get(), append_matches, &found),
        MANYMATCH_OK);
    return found;
  };
  manymatch_flow copy{};
  for (size_t cut = 0; cut < text.size(); ++cut) {
    manymatch_flow first{};
    EXPECT_EQ(feed(first, text.substr(0, cut)), MatchList{});
    manymatch_flow moved = std::exchange(first, {});
    ASSERT_EQ(manymatch_flow_copy(&moved, &copy), MANYMATCH_OK);
    EXPECT_EQ(feed(moved, text.substr(cut)), (MatchList{{3, text.size(), 0}}));
    manymatch_flow_reset(&moved);
    EXPECT_EQ(moved.offset, 0U);
    EXPECT_EQ(feed(copy, text.substr(cut)), (MatchList{{3, text.size(), 0}}));
    EXPECT_EQ(copy.offset, text.size());
  }
  manymatch_flow_reset(&copy);
}

TEST(CShortTexts, AStoppedFlowGoesOnAndARefusedOneIsUnchanged) {
  const OwnedScratch scratch = c_scratch();
  const auto stop = [](const manymatch_match*, size_t, void*) { return false; };
  manymatch_flow flow{};
  EXPECT_EQ(manymatch_feed(c_compile_for_packets({"a"}).get(), &flow, c_bytes("aa"), scratch.get(),
                           stop, nullptr),
            MANYMATCH_STOPPED);
  auto options = c_defaults<manymatch_compile_options>();
  options.normalize = MANYMATCH_NORMALIZE_SPACES;
  EXPECT_TRUE(fails(manymatch_feed(c_compile({"a"}, &options).get(), &flow, c_bytes("a"),
                                   scratch.get(), stop, nullptr),
                    MANYMATCH_INVALID_ARGUMENT, "normalize"));
  EXPECT_EQ(flow.offset, 2U);
}

}  // namespace
}  // namespace manymatch::test
