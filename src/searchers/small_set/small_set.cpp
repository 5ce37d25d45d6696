#include "searchers/small_set/small_set.hpp"

#include <cassert>

#include "searchers/cost_model.hpp"

namespace manymatch {
namespace {

static_assert(TeddyShape::last_offset < KeyHashes::reach);

// The block's text from `origin` on, of which `readable` bytes are there, padding included.
struct Stretch {
  const uint8_t* text;
  uint32_t origin;
  uint32_t readable;
};

// A turn ends where the first tap meets a cache line, so that its loads are aligned from then on.
uint32_t end_of_turn(const ProbeChoice& choice, const uint8_t* first_tap, uint32_t from,
                     uint32_t to) {
  // Less text than this gains less from that than another turn costs.
  constexpr uint32_t least_aligned_bytes = 8192;
  const auto misalignment = [&](uint32_t at) -> uint32_t {
    return reinterpret_cast<uintptr_t>(first_tap + at) % cache_line;
  };
  const bool aligns_now = to - from > least_aligned_bytes && misalignment(from) != 0;
  const uint32_t end = from + (aligns_now ? cache_line : choice.turn_bytes());
  return end >= to ? to : end - misalignment(end);
}

// Searches from `from` to `end`, or as far as it can without reading too much. Returns how far,
// or past the end if it gives up.
[[gnu::always_inline]] inline uint32_t search_stretch(const SmallSet& set,
                                                      const BlockSearch& search,
                                                      const Stretch& stretch, uint32_t from,
                                                      uint32_t end) {
  const auto& [keys, block, sink, budget, choice] = search;
  const auto [text, origin, readable] = stretch;
  Candidates candidates;
  std::array<Hit, Candidates::capacity> hits;
  while (from < end) {
    const Teddy& teddy = set.probes[choice.current()];
    const uint32_t furthest = teddy.shape.furthest_offset();
    if (std::max(from + 1, Teddy::step) + furthest > readable) break;
    const uint32_t to = end_of_turn(choice, text + teddy.shape.offsets[0], from,
                                    std::min(end, readable - furthest));
    uint32_t reached =
        std::min(to, teddy.probe_for(block.target)(teddy, text, from, to, candidates));

    size_t size = candidates.size;
    for (; size > 0; --size) {
      const uint32_t last = candidates.positions[size - 1];
      if (last < reached && last + KeyHashes::reach <= readable) break;
      if (last < reached) reached = end = last;
    }
    float waste = 0;
    if (size > 0) {
      const size_t found =
          set.hashes.verify(keys, text, block.size - origin, {candidates.positions.data(), size},
                            hits.data(), budget);
      // A false candidate may have hidden its line's true ones.
      if (candidates.one_between && found < size) {
        candidates.one_between.reset();
        continue;
      }
      for (size_t i = 0; origin != 0 && i < found; ++i) hits[i].start += origin;
      if (found > 0) sink.add({hits.data(), found});
      if (found < size) {
        const size_t levels = set.hashes.levels.size();
        waste = cost::hashed_candidates(size, reached - from, levels) -
                cost::hashed_candidates(found, reached - from, levels);
        budget.spend(waste);
      } else if (found * Teddy::step > reached - from) {
        // Leaving candidates out pays where most steps have one, and none is false.
        candidates.one_between = block.one_hit_between;
      }
      if (budget.is_exhausted()) return UINT32_MAX;
    }
    choice.record(set.probe_costs, reached - from, waste);
    from = reached;
  }
  return from;
}

[[gnu::noinline]] void search_padded_copy(const SmallSet& set, const BlockSearch& search,
                                          uint32_t from, uint32_t end) {
  constexpr uint32_t most_left = Teddy::step + KeyHashes::reach;
  alignas(cache_line) std::array<uint8_t, 2 * Teddy::step> padded{};
  static_assert(most_left + KeyHashes::reach <= padded.size());
  assert(search.block.size - from <= most_left);
  std::memcpy(padded.data(), search.block.text + from, search.block.size - from);
  search_stretch(set, search, {padded.data(), from, padded.size()}, 0, end - from);
}

}  // namespace

double SmallSet::fixed_cost(Target /*target*/, const ProbeChoice& choice) const {
  return probe_costs[choice.current()] + cost::unaligned_tap * probes[choice.current()].shape.taps;
}

void SmallSet::find(const BlockSearch& search) const {
  const Block& block = search.block;
  if (block.size < search.keys.shortest) return;
  const uint32_t end = std::min(block.end, block.size + 1 - search.keys.shortest);
  const uint32_t reached =
      search_stretch(*this, search, {block.text, 0, block.size}, block.begin, end);
  if (reached < end) search_padded_copy(*this, search, reached, end);
}

}  // namespace manymatch
