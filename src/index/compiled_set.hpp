// Everything that an Index is: its source, and the finders that were compiled from that.
#pragma once

#include <memory>
#include <tuple>
#include <vector>

#include "checks/dropped_edges.hpp"
#include "finders/finder.hpp"
#include "index/device_cache.hpp"
#include "index/loaded_file.hpp"
#include "index/saved_tables.hpp"
#include "index/set_source.hpp"
#include "index/workspace_pool.hpp"
#include "indicators/surroundings.hpp"
#include "rules/catalog.hpp"

namespace manymatch {

// How much of a text the finders look at, taken together.
struct Extent {
  uint64_t longest_match = 0;  // The most bytes of text that one match can cover.
  uint64_t usual_match = 0;    // The same, but for what hardly any text makes use of.
  bool reads_margins = false;

  static auto fields(auto& self) {
    return std::tie(self.longest_match, self.usual_match, self.reads_margins);
  }
};

class CompiledSet {
 public:
  SetSource source;
  Catalog catalog;
  std::vector<Finder> finders;  // Never empty: a set of no patterns has a layer of no keys.
  Extent extent;
  ByteSet matchable_bytes;                 // No match holds any other.
  bool is_ascii = true;                    // Whether all the entries are.
  std::unique_ptr<const LoadedFile> file;  // Null unless it is mapped from one.
  DeviceCache device_cache;
  mutable WorkspacePool workspaces;

  // Null unless the set is one layer, whose matches are the set's as they are.
  const Layer* only_layer() const {
    const Layer* const layer = finders.size() == 1 ? std::get_if<Layer>(finders.data()) : nullptr;
    return layer != nullptr && layer->is_direct() && source.placements.empty() ? layer : nullptr;
  }
  // Null unless the set was built for short texts, and this is then its only finder.
  const LiteralSet* literal_set() const { return std::get_if<LiteralSet>(finders.data()); }
  WorkspaceLease lease_workspace() const { return workspaces.lease(*this); }

  // How far on each side of a match the text can decide it.
  uint32_t context_bytes() const {
    if (source.rules.normalize.any()) return DroppedEdges::most_bytes + BoundaryRule::context_bytes;
    return source.rules.indicators ? indicator_context_bytes : BoundaryRule::context_bytes;
  }

  // What compiling adds to the source.
  static auto fields(auto& self) {
    return std::tie(self.catalog, self.finders, self.extent, self.matchable_bytes, self.is_ascii);
  }
};

// Plans are made for `target`, and run on any. `saved` has tables to take, by layer.
std::shared_ptr<CompiledSet> compile(SetSource source, unsigned threads,
                                     Target target = best_target(),
                                     std::span<SavedLayer> saved = {});

// What SetSource::unicode_version would be if this source were compiled now.
uint32_t unicode_version_for(const SetSource& source);

}  // namespace manymatch
