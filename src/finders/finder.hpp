// A finder is one way to find some of a set's patterns. It is a struct of tables that has:
//
//   FinderTraits traits() const;
//   std::unique_ptr<Cursor> make_cursor() const;
//   static auto fields(auto& self);  // What is saved.
//
// If its cursor leaves matches out under Yield::each_key, it also has this, to count them in:
//
//   void complete_tally(const ScanSetup&, std::span<uint64_t> counts) const;
#pragma once

#include <variant>

#include "index/layer.hpp"
#include "indicators/address_ranges.hpp"
#include "kmers/kmer_finder.hpp"
#include "seeds/seed_finder.hpp"
#include "short_texts/literal_set.hpp"

namespace manymatch {

using Finder = std::variant<Layer, AddressRanges, KmerFinder, LiteralSet, SeedFinder>;

inline FinderTraits traits_of(const Finder& finder) {
  return std::visit([](const auto& each) { return each.traits(); }, finder);
}

}  // namespace manymatch
