// Runs an automaton over a block. Each step waits for the one before it, often for a cache miss,
// so the block is cut into lanes that step together and wait at the same time.
#include <algorithm>
#include <numeric>

#include "searchers/cost_model.hpp"
#include "searchers/dfa/dfa.hpp"

namespace manymatch {
namespace {

using State = Automaton::State;

constexpr uint32_t walk_lanes = 16;
constexpr uint32_t steps_per_trace = 64;

struct Visit {
  uint32_t position;
  State state;
};

// Walks `Lanes` stretches of text that lie `spacing` apart, leftwards.
template <uint32_t Lanes, bool HasCompactStates>
class Walk {
 public:
  Walk(const Automaton& automaton, const uint8_t* text, uint32_t position, uint32_t spacing)
      : automaton_(automaton), text_(text), position_(position), spacing_(spacing) {
    trace_[0].fill(Automaton::root);
  }

  // Calls report() with the matching states that the next `steps` steps visit, in batches.
  template <class Reporter>
  void advance(uint32_t steps, const Reporter& report) {
    while (steps > 0) {
      const uint32_t traced = std::min(steps, steps_per_trace);
      for (uint32_t step = 0; step < traced; ++step) take_step(step);
      report(list_matching(traced));
      trace_[0] = trace_[traced];
      position_ -= traced;
      steps -= traced;
    }
  }

 private:
  void take_step(uint32_t step) {
    const uint32_t* const cells = automaton_.cells.data();
    const uint8_t* const byte_class = automaton_.byte_class.data();
    const size_t spacing = spacing_;
    const uint8_t* at = text_ + position_ - 1 - step;
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < Lanes; ++lane) {
      State state = trace_[step][lane];
      if constexpr (HasCompactStates) {
        // The branch on a state's form would cut the overlap of misses short, so ask ahead.
        state = automaton_.next(state, byte_class[at[0]]);
        prefetch(cells + state + (state < automaton_.first_compact ? byte_class[at[-1]] : 0));
      } else {
        state = cells[state + byte_class[at[0]]];
      }
      trace_[step + 1][lane] = state;
      if (lane + 1 < Lanes) at += spacing;
    }
  }

  std::span<const Visit> list_matching(uint32_t traced) {
    const uint32_t spacing = spacing_;
    size_t size = 0;
    for (uint32_t step = 1; step <= traced; ++step) {
      const auto& states = trace_[step];
      if (!Automaton::matches(std::reduce(states.begin(), states.end(), 0U, std::bit_or{})))
        continue;
      uint32_t position = position_ - step;
#pragma GCC unroll 16
      for (const State state : states) {
        visits_[size] = {position, state};
        size += Automaton::matches(state);
        position += spacing;
      }
    }
    return {visits_.data(), size};
  }

  const Automaton& automaton_;
  const uint8_t* text_;
  uint32_t position_;  // The first lane has read everything from here on.
  uint32_t spacing_;
  std::array<std::array<State, Lanes>, steps_per_trace + 1> trace_;
  std::array<Visit, Lanes * steps_per_trace> visits_;
};

// A lane first reads the `run_up` bytes after its stretch, which bring it to the right state.
template <uint32_t Lanes, class Reporter>
void walk_stretches(const Automaton& automaton, const uint8_t* text, uint32_t begin,
                    uint32_t length, uint32_t run_up, const Reporter& report) {
  const auto run = [&](auto&& walk) {
    walk.advance(run_up, [](std::span<const Visit>) {});
    walk.advance(length, report);
  };
  if (automaton.has_compact_states()) {
    run(Walk<Lanes, true>(automaton, text, begin + length + run_up, length));
  } else {
    run(Walk<Lanes, false>(automaton, text, begin + length + run_up, length));
  }
}

template <class Reporter>
void walk_block(const Automaton& automaton, const BlockSearch& search, const Reporter& report) {
  if (automaton.key_count == 0) return;
  const Block& block = search.block;
  const double step_cost = cost::dfa_byte(static_cast<double>(automaton.cells.size_bytes()));
  const uint32_t run_up = automaton.longest_key - 1;
  const uint32_t lanes_end = std::min(block.end, block.size - std::min(block.size, run_up));
  uint32_t begin = block.begin;
  while (begin < lanes_end) {
    uint32_t length = (lanes_end - begin) / walk_lanes;
    // Lanes a multiple of 4 KiB apart would all compete for one set of the cache.
    if (length > 256) length -= (length + 32) % 64;
    if (length <= run_up / 2) break;
    walk_stretches<walk_lanes>(automaton, block.text, begin, length, run_up, report);
    search.budget.spend(step_cost * walk_lanes * (length + run_up));
    begin += walk_lanes * length;
  }
  if (begin == block.end) return;
  const uint32_t last_run_up = std::min(run_up, block.size - block.end);
  walk_stretches<1>(automaton, block.text, begin, block.end - begin, last_run_up, report);
  search.budget.spend(step_cost * (block.end - begin + last_run_up));
}

}  // namespace

void Dfa::find(size_t part, const BlockSearch& search) const {
  const Automaton& automaton = parts[part];
  std::array<Hit, walk_lanes * steps_per_trace> hits;
  walk_block(automaton, search, [&](std::span<const Visit> visits) {
    if (visits.empty()) return;
    std::ranges::transform(visits, hits.begin(), [&](Visit visit) {
      return Hit{visit.position, automaton.key_at(visit.state)};
    });
    search.sink.add({hits.data(), visits.size()});
  });
}

uint64_t Dfa::count(size_t part, const BlockSearch& search) const {
  const Automaton& automaton = parts[part];
  uint64_t total = 0;
  walk_block(automaton, search, [&](std::span<const Visit> visits) {
    for (const Visit visit : visits) total += automaton.count_at(visit.state);
  });
  return total;
}

}  // namespace manymatch
