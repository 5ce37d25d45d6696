// Everything that an Index is: its source, and the layers that were compiled from that.
#pragma once

#include <memory>
#include <tuple>
#include <vector>

#include "checks/boundary_rule.hpp"
#include "index/device_cache.hpp"
#include "index/layer.hpp"
#include "index/loaded_file.hpp"
#include "index/saved_tables.hpp"
#include "index/set_source.hpp"
#include "indicators/address_ranges.hpp"
#include "kmers/kmer_table.hpp"
#include "rules/catalog.hpp"

namespace manymatch {

class CompiledSet {
 public:
  SetSource source;
  Catalog catalog;
  std::vector<Layer> layers;  // Never empty.
  AddressRanges ranges;
  KmerTable kmer_table;
  ByteSet matchable_bytes;                 // No match holds any other.
  bool is_ascii = true;                    // Whether all the entries are.
  std::unique_ptr<const LoadedFile> file;  // Null unless it is mapped from one.
  DeviceCache device_cache;

  // Whether some patterns are in a table of their own, and not keys of any layer.
  bool has_table() const { return !ranges.empty() || !kmer_table.empty(); }

  // Whether its one layer's matches are the set's as they are.
  bool is_one_layer() const {
    const Layer& first = layers.front();
    return layers.size() == 1 && first.patterns.empty() && !first.checks_patterns() && !has_table();
  }

  // How far on each side of a match the text can decide it.
  uint32_t context_bytes() const {
    return source.rules.indicators ? indicator_context_bytes : BoundaryRule::context_bytes;
  }

  // The most bytes of text that one match can cover.
  size_t longest_match() const {
    size_t longest = ranges.empty() ? kmer_table.length : AddressRanges::longest_match;
    for (const Layer& layer : layers) longest = std::max(longest, layer.longest_match());
    return longest;
  }

  // What compiling adds to the source.
  static auto fields(auto& self) {
    return std::tie(self.catalog, self.layers, self.ranges, self.kmer_table, self.matchable_bytes,
                    self.is_ascii);
  }
};

// Plans are made for `target`, and run on any. `saved` has tables to take, by layer.
std::shared_ptr<CompiledSet> compile(SetSource source, unsigned threads,
                                     Target target = best_target(),
                                     std::span<SavedLayer> saved = {});

// What SetSource::unicode_version would be if this source were compiled now.
uint32_t unicode_version_for(const SetSource& source);

}  // namespace manymatch
