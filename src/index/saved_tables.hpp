// What a default load keeps of a file's tables. The file may be forged, so the load compiles the
// stored source again, and spares itself only the two costly steps: sorting a layer's keys, and
// building its searcher. Tables of any other kind are never used, and so need no check.
//
// A forged set may miss matches, as a set of other patterns would. But each match that it gives is
// true, and its scans stay in bounds and take no longer than a compiled set's could.
#pragma once

#include <vector>

#include "searchers/kinds.hpp"

namespace manymatch {

class CompiledSet;

// Compiling takes these for a layer that turns out to have the same spellings.
struct SavedLayer {
  KeyTable keys;
  ChosenSearcher chosen;  // Its searcher is null unless it has passed a check.

  bool has_spellings(const PackedStrings& spellings, bool ignores_ascii_case) const;
};

// `stored` is what the copied `file` holds. Afterwards only its
// source may be read, since the memory of the tables that are of no use is given back.
std::vector<SavedLayer> take_checked_layers(CompiledSet& stored, const Table<char>& file,
                                            unsigned threads);

}  // namespace manymatch
