#include "seeds/seed_plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "searchers/cost_model.hpp"

namespace manymatch {
namespace {

// Columns are dealt in turn, so that a part which all patterns share weakens each seed alike.
std::vector<uint32_t> seeds_of_pieces(uint32_t columns, uint32_t pieces, uint32_t mismatches) {
  std::vector<uint32_t> seeds;
  for (uint32_t spoilt = 0; spoilt < 1U << pieces; ++spoilt) {
    if (static_cast<uint32_t>(std::popcount(spoilt)) != mismatches) continue;
    uint32_t& seed = seeds.emplace_back();
    for (uint32_t column = 0; column < columns; ++column) {
      seed |= (~spoilt >> column % pieces & 1) << column;
    }
  }
  return seeds;
}

// How many windows differ from a given one in up to `mismatches` columns.
double count_neighbours(const SeedProblem& problem, uint32_t mismatches) {
  double all = 1;
  double exactly = 1;
  for (uint32_t done = 0; done < std::min(mismatches, problem.columns); ++done) {
    exactly *= (problem.columns - done) * ((1 << problem.code_bits) - 1) / (done + 1.0);
    all += exactly;
  }
  return all;
}

// Sets the plan's cost, and returns how many keys it stores.
double estimate_seeds(const SeedProblem& problem, SeedPlan& plan) {
  // Text does not use all 16 codes evenly.
  const double codes = problem.code_bits == 2 ? 4 : 10;
  const double neighbours = count_neighbours(problem, plan.stored_mismatches);
  double keys = 0;
  double met = 0;  // Patterns, at each position.
  double passed = 0;
  for (const uint32_t seed : plan.seeds) {
    const double columns = std::popcount(seed);
    const double its_keys = problem.patterns * neighbours *
                            std::pow(problem.variants, columns / std::max(problem.columns, 1U));
    const double its_met = its_keys / std::pow(codes, columns);
    constexpr double false_passes = 0.04;
    keys += its_keys;
    met += its_met;
    passed += 1 - std::exp(-its_met) + false_passes;
  }
  constexpr double bitmap_bytes_per_key = 3;
  constexpr double table_bytes_per_key = 22;
  const double probe =
      cost::bloom_probe(Target::scalar) + cost::table_read(bitmap_bytes_per_key * keys);
  const double bucket = cost::candidate + 2 * cost::table_read(table_bytes_per_key * keys);
  plan.cost =
      probe * static_cast<double>(plan.seeds.size()) + bucket * passed + cost::bucket_entry * met;
  return keys;
}

}  // namespace

SeedPlan plan_seeds(const SeedProblem& problem) {
  const uint32_t mismatches = problem.mismatches;
  SeedPlan best{seeds_of_pieces(problem.columns, mismatches + 1, mismatches), 0, 0};
  // No other plan may take far more memory than this, the smallest, unless it is small anyway.
  const double most_keys = std::max(256e3, 5 * estimate_seeds(problem, best));
  const auto consider = [&](SeedPlan plan) {
    if (estimate_seeds(problem, plan) <= most_keys && plan.cost < best.cost) best = std::move(plan);
  };
  consider({seeds_of_pieces(problem.columns, mismatches + 2, mismatches), 0, 0});
  consider({seeds_of_pieces(problem.columns, mismatches + 3, mismatches), 0, 0});
  consider({seeds_of_pieces(problem.columns, 1, 0), mismatches, 0});
  return best;
}

}  // namespace manymatch
