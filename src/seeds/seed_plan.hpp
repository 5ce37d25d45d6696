// Chooses the seeds for a window. More pieces give more seeds to probe, but longer ones, which
// fewer patterns share. A few short barcodes do best with one seed of the whole window, under which
// each is stored with all its neighbours.
#pragma once

#include <cstdint>
#include <vector>

namespace manymatch {

struct SeedProblem {
  double patterns;
  double variants;  // How many windows a pattern's IUPAC codes stand for, on average.
  uint32_t columns;
  uint32_t code_bits;
  uint32_t mismatches;
};

struct SeedPlan {
  std::vector<uint32_t> seeds;  // Each has a bit for each of its columns.
  uint32_t stored_mismatches;   // A pattern is stored under each key that differs in this many.
  double cost;                  // Estimated nanoseconds for each position of a text.
};

SeedPlan plan_seeds(const SeedProblem& problem);

}  // namespace manymatch
