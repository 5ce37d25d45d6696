#include "engines/filter/filter.hpp"

#include "engines/filter/probe.hpp"

namespace manymatch {

void Filter::find(KeyComparer& comparer) const {
  const Block& block = comparer.block();
  if (shared_byte != no_byte && std::memchr(block.text, shared_byte, block.size) == nullptr) return;
  Candidates candidates;
  // Long keys first: their Bloom probe has work to do while the text comes in from memory.
  for (size_t left = groups.size(); left > 0; --left) {
    const FilterGroup& group = groups[left - 1];
    const Probe probe = choose_probe(group, block.target);
    const uint32_t to = group.buckets.windows_end(block);
    for (uint32_t from = block.begin; from < to && !comparer.budget().is_exhausted();) {
      from = probe(group, block.text, from, to, candidates);
      group.buckets.look_up(candidates, comparer);
    }
  }
}

}  // namespace manymatch
