// Applies a set's rules to its list: each entry gives patterns, and each pattern what is sought.
#pragma once

#include "index/set_source.hpp"
#include "indicators/address_ranges.hpp"
#include "kmers/kmer_table.hpp"
#include "rules/catalog.hpp"
#include "rules/layer_dealer.hpp"

namespace manymatch {

struct Expansion {
  Catalog catalog;
  std::vector<LayerDraft> layers;
  AddressRanges ranges{};
  KmerTable kmer_table{};
};

// Throws Error for rules that do not go together, and EntryError for an entry that they cannot use.
Expansion expand(const SetSource& source, unsigned threads);

}  // namespace manymatch
