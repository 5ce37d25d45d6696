// Finds the k-mers of a list in a text, at about 18 bytes for each.
//
// A k-mer holds k - q + 1 grams of q bases. So the text is sampled once in that many positions,
// and tested against a Bloom filter of the list's grams. Only the windows around a gram that passes
// are looked up, in a hash table of places in the list. A k-mer is found spelt with T throughout
// or with U throughout.
#pragma once

#include <span>
#include <vector>

#include "kmers/kmer_list.hpp"

namespace manymatch {

// Where a k-mer is in a list: 1 + 2 start + strand. 0 is nowhere.
struct KmerPlace {
  uint32_t code = 0;

  static KmerPlace of(uint32_t start, bool is_reverse) { return {1 + 2 * start + is_reverse}; }
  uint32_t start() const { return (code - 1) / 2; }
  bool is_reverse() const { return code % 2 == 0; }
};

struct KmerHit {
  uint32_t start;
  KmerPlace place;  // The first of the k-mer's copies on one strand.
};

struct KmerTable {
  struct Slot {
    uint32_t fingerprint;
    KmerPlace place;
  };

  // The most starts that one call of find() takes.
  static constexpr uint32_t stretch = 2048;

  uint32_t length = 0;
  uint32_t gram_length = 0;
  Table<uint64_t> grams;
  Table<Slot> slots;
  Table<KmerPlace> next_copies;  // By a place's code; empty if no k-mer comes twice on a strand.

  bool empty() const { return slots.empty(); }
  KmerPlace next_copy(KmerPlace place) const {
    return next_copies.empty() ? KmerPlace{} : next_copies[place.code];
  }

  // Appends the hits that lie wholly in the text, in order of their starts. It has up to
  // stretch + length - 1 bytes.
  void find(const KmerList& list, std::string_view text, std::vector<KmerHit>& hits) const;

  static auto fields(auto& self) {
    return std::tie(self.length, self.gram_length, self.grams, self.slots, self.next_copies);
  }
};

// Of the list's runs of this length.
KmerTable build_kmer_table(const KmerList& list, uint32_t length);

}  // namespace manymatch
