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

// As a Probe, but it lists the windows that pass the sieve.
using SieveProbe = uint32_t (*)(const FilterGroup& group, const Sieve& sieve, bool seeks_starts,
                                const uint8_t* text, uint32_t from, uint32_t to,
                                Candidates& candidates);

// As a Probe, but it lists anchors, and may add some that lack their leaders.
using AnchorProbe = uint32_t (*)(const Anchor& anchor, const uint8_t* text, uint32_t from,
                                 uint32_t to, Candidates& anchors);

// Keeps the listed positions whose windows the group's Bloom filter has. The two may be one list.
using ListedProbe = void (*)(const FilterGroup& group, const uint8_t* text, Candidates& listed,
                             Candidates& kept);

// A target without vectors has only the first.
struct GroupProbes {
  Probe bloom;
  ListedProbe listed = nullptr;
  SieveProbe sieve = nullptr;
  AnchorProbe anchors = nullptr;
};

GroupProbes choose_probes(const GroupShape& shape, Target target);

}  // namespace manymatch
