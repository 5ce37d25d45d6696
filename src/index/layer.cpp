#include "index/layer.hpp"

#include "scan/scan_setup.hpp"

namespace manymatch {
namespace {

// A key's count so far is that of the chains that it heads. Longer keys come later, so going
// backwards passes each count down its chain once.
void add_to_shorter_keys(const KeyTable& keys, std::span<uint64_t> counts) {
  for (uint32_t number = keys.size(); number-- > 0;) {
    const Key& key = keys[number];
    if (key.shorter != no_key) counts[keys[key.shorter].pattern] += counts[key.pattern];
  }
}

void copy_to_duplicates(const KeyTable& keys, std::span<uint64_t> counts) {
  for (size_t pattern = 0; pattern < keys.next_duplicate.size(); ++pattern) {
    const uint32_t next = keys.next_duplicate[pattern];
    if (next != no_pattern) counts[next] = counts[pattern];
  }
}

}  // namespace

FinderTraits Layer::traits() const {
  const bool normalizes = transform.normalizes();
  const VerifierTraits verified = traits_of(verifier);
  const size_t lead = verified.longest_match == 0 ? verified.furthest_anchor : 0;
  return {
      .name = searcher->traits.name,
      .longest_match =
          std::max<size_t>(transform.longest_original(keys.longest) + lead, verified.longest_match),
      // A normalised text has margins of its own.
      .reads_margins = !normalizes && (searcher->traits.reads_margins || transform.changes_text()),
      .rare_excess = normalizes ? max_normalized_excess : 0,
      .engine = searcher->traits.engine};
}

// A layer that is only part of its set has left nothing out.
void Layer::complete_tally(const ScanSetup& setup, std::span<uint64_t> counts) const {
  if (setup.only_layer != this || keys.is_flat) return;
  if (setup.hits_are_matches) add_to_shorter_keys(keys, counts);
  copy_to_duplicates(keys, counts);
}

}  // namespace manymatch
