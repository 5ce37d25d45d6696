// Compares every engine, on every instruction set that this processor has, with the naive matcher.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "manymatch/manymatch.hpp"
#include "support/generator.hpp"
#include "support/naive_matcher.hpp"

namespace manymatch {

std::ostream& operator<<(std::ostream& out, const Match& match);
std::ostream& operator<<(std::ostream& out, const RecordMatch& match);

}  // namespace manymatch

namespace manymatch::test {

using MatchList = std::vector<Match>;
using Pieces = std::vector<std::string_view>;
using ::testing::AssertionResult;

inline constexpr std::array every_kind{Kind::all, Kind::longest, Kind::first};
inline constexpr std::array every_folding{CaseFolding::none, CaseFolding::ascii,
                                          CaseFolding::unicode};
inline constexpr std::array every_schedule{Schedule::dynamic, Schedule::fixed};

// Each engine, the DFA also in its compact form and in partitions, and the finder for short texts.
std::vector<CompileOptions> every_engine();

// Each option of the rules, in its place among the others.
CompileOptions with_rules(const Rules& rules, CompileOptions options = {});

// The call throws an Error with this code, whose message holds `cause`.
AssertionResult refuses(const std::function<void()>& call, ErrorCode code, std::string_view cause);

// A sink that appends to `matches`, and fails the test on an empty batch.
template <typename MatchType>
auto collect_into(std::vector<MatchType>& matches) {
  return [&matches](std::span<const MatchType> batch) {
    EXPECT_FALSE(batch.empty());
    matches.insert(matches.end(), batch.begin(), batch.end());
    return true;
  };
}

class Comparison {
 public:
  explicit Comparison(Patterns patterns, CaseFolding folding = CaseFolding::none,
                      std::vector<CompileOptions> engines = every_engine(), const Rules& rules = {},
                      const std::vector<LetterCase>& cases = {},
                      const std::vector<Placement>& placements = {});

  const NaiveMatcher& naive() const { return naive_; }
  const std::vector<Index>& indexes() const { return indexes_; }

  // The naive matcher and the engines all give a result that the test spells out.
  AssertionResult finds(std::string_view text, const MatchList& expected,
                        const ScanOptions& options = {}) const;
  // find_all, count and contains.
  AssertionResult agrees(std::string_view text, const ScanOptions& options = {}) const;
  AssertionResult agrees_in_every_kind(std::string_view text, ScanOptions options = {}) const;
  // Also on find_unordered, and on shards that are stitched together.
  AssertionResult agrees_on_tally_and_replace(std::string_view text,
                                              const ScanOptions& options = {}) const;
  AssertionResult agrees_scattered(const Pieces& buffers, const ScanOptions& options = {}) const;
  // Also holds Stream::settled() to its promise after each piece, and rewrites the stream.
  AssertionResult agrees_streamed(const Pieces& pieces, const ScanOptions& options = {}) const;
  // Every batch call, on separate records and on records packed with 32- and 64-bit offsets.
  AssertionResult agrees_batched(const Pieces& records, const ScanOptions& options = {}) const;
  // which() on the whole text and on each piece, and which_batch().
  AssertionResult agrees_on_which(const Pieces& pieces) const;
  // Each match of a flow comes in the call that supplies its last byte.
  AssertionResult agrees_as_flow(const Pieces& pieces) const;

 private:
  // `check` returns what is wrong with an index's result, or nothing.
  using Check = std::function<std::string(const Index&, const ScanOptions&)>;
  AssertionResult on_every_path(std::string_view text, ScanOptions options,
                                const Check& check) const;

  Patterns patterns_;
  NaiveMatcher naive_;
  std::vector<CompileOptions> engines_;
  std::vector<Index> indexes_;
};

}  // namespace manymatch::test
