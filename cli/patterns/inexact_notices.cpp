#include "patterns/inexact_notices.hpp"

#include <array>
#include <numeric>

namespace manymatch::cli {
namespace {

// How many bases each of IUPAC's letters stands for. Any other byte has 0.
constexpr std::array<uint8_t, 256> bases_meant = [] {
  std::array<uint8_t, 256> table{};
  uint8_t bases = 0;
  for (const std::string_view letters : {"ACGTU", "RYSWKM", "BDHV", "N"}) {
    ++bases;
    for (const uint8_t letter : letters) table[letter] = table[letter | 0x20] = bases;
  }
  return table;
}();

struct BaseCensus {
  bool is_of_bases = false;  // Not of words or peptides, whose letters may happen to be codes too.
  uint64_t with_codes = 0;   // Patterns.
};

BaseCensus take_base_census(const Index& index) {
  BaseCensus census;
  uint64_t letters = 0;
  uint64_t codes = 0;
  for (size_t pattern = 0; pattern < index.size(); ++pattern) {
    const uint64_t codes_before = codes;
    for (const uint8_t letter : index.pattern(pattern)) {
      if (bases_meant[letter] == 0) return {};
      ++letters;
      codes += bases_meant[letter] > 1;
    }
    census.with_codes += codes > codes_before;
  }
  census.is_of_bases = 2 * codes <= letters;
  return census;
}

// That the pattern matches at one place of a random text of so many letters.
double chance_of_match(std::string_view pattern, const Rules& rules, double letters) {
  std::array<double, max_mismatches + 1> by_distance{1};
  for (const uint8_t letter : pattern) {
    const double agrees = (rules.iupac ? bases_meant[letter] : 1) / letters;
    for (unsigned distance = rules.mismatches; distance > 0; --distance) {
      by_distance[distance] =
          by_distance[distance] * agrees + by_distance[distance - 1] * (1 - agrees);
    }
    by_distance[0] *= agrees;
  }
  return std::accumulate(by_distance.begin(), by_distance.end(), 0.0);
}

bool matches_nearly_everywhere(const Index& index, const Settings& settings, double letters) {
  // Then 95 in 100 reads of this length match by chance.
  constexpr uint64_t read_length = 100;
  constexpr double too_many_matches = 3;
  const Rules rules = settings.compile.rules();
  const auto [min_start, max_end] = settings.syntax.placement;
  const uint64_t searched = std::min(read_length, max_end - min_start);
  double matches = 0;
  for (size_t number = 0; number < index.size(); ++number) {
    const std::string_view pattern = index.pattern(number);
    if (pattern.size() > searched) continue;
    const uint64_t places = settings.matching.whole_line ? 1 : searched - pattern.size() + 1;
    matches += chance_of_match(pattern, rules, letters) * static_cast<double>(places);
  }
  return matches >= too_many_matches;
}

}  // namespace

void give_inexact_notices(const Index& index, const Settings& settings, Notices& notices) {
  const Rules rules = settings.compile.rules();
  // A genome's N is a gap, which k-mers leave out.
  const bool may_mean_codes =
      (settings.seeks_bases() || rules.both_strands) && !rules.iupac && rules.kmers == 0;
  if (!may_mean_codes && rules.mismatches == 0) return;
  const BaseCensus census = take_base_census(index);
  if (may_mean_codes && census.is_of_bases) {
    notices.add(
        "[entry holds|entries hold] a letter such as N, R or Y, which matches only itself; with "
        "--iupac it stands for its bases",
        census.with_codes / (rules.both_strands ? 2 : 1));
  }
  constexpr double letters_of_text = 16;  // As many even ones agree as often as English's do.
  const double letters = census.is_of_bases || rules.iupac ? 4 : letters_of_text;
  if (rules.mismatches > 0 && matches_nearly_everywhere(index, settings, letters)) {
    notices.add(
        "list would match nearly everywhere by chance; allow fewer --mismatches, or say where with "
        "--within");
  }
}

}  // namespace manymatch::cli
