// The finder of a list's k-mers. For the list's other strand, it is the text that is reversed.
// A k-mer is found spelt with T throughout or with U throughout.
#pragma once

#include "finders/finder_traits.hpp"
#include "kmers/kmer_table.hpp"

namespace manymatch {

struct KmerFinder {
  KmerList list;
  KmerTable table;
  // Whether a k-mer's copies all have the same matches. One that mixes T and U is also a layer's.
  bool are_copies_alike;

  FinderTraits traits() const { return {"k-mer table", list.length, false}; }
  std::unique_ptr<Cursor> make_cursor() const;
  // Gives each later copy of a repeat the count of the first.
  void complete_tally(const ScanSetup& setup, std::span<uint64_t> counts) const;

  static auto fields(auto& self) { return std::tie(self.list, self.table, self.are_copies_alike); }
};

}  // namespace manymatch
