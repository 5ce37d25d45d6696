// The filter's first stage: the only code that looks at every part of the text.
#pragma once

#include <cstdint>

#include "searchers/filter/filter.hpp"

namespace manymatch {

// A probe's last step may pass the end of its range by this much: 16 windows at a stride of 16.
inline constexpr uint32_t probe_overshoot = 256;
static_assert(probe_overshoot + PaddedKey::max_size <= View::margin);

// Fills `candidates` with those from `from` on, and returns where to go on.
using Probe = uint32_t (*)(const FilterGroup& group, const uint8_t* text, uint32_t from,
                           uint32_t to, Candidates& candidates);

Probe choose_probe(const FilterGroup& group, Target target);

// Drops the candidates whose windows the group's Bloom filter lacks. Scalar code keeps them all.
void keep_in_bloom(const FilterGroup& group, const uint8_t* text, Target target,
                   Candidates& candidates);

struct Sieved {
  uint32_t reached;  // Where to go on.
  uint32_t windows;  // That the sieve let through.
};

// The same, for a group with no Teddy. It takes vectors, and is null for a target without them.
using SievedProbe = Sieved (*)(const FilterGroup& group, const Sieve& sieve, bool seeks_starts,
                               const uint8_t* text, uint32_t from, uint32_t to,
                               Candidates& candidates);

SievedProbe choose_sieved_probe(Target target);

}  // namespace manymatch
