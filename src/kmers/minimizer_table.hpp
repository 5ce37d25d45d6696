// Finds a text's k-mers in one strand of a list, exactly, at under a byte a base if k is 31.
//
// It keeps only the places of the list's minimizers (minimizers.hpp), in buckets by their hashes.
// A group of the text's k-mers takes one look-up. The text is then laid against the list at each
// place, and how far they agree on both sides proves or refutes the whole group. A bucket that
// repeats would crowd is left empty, and its k-mers go to a RepeatTable.
#pragma once

#include <vector>

#include "kmers/kmer_list.hpp"
#include "kmers/repeat_table.hpp"

namespace manymatch {

struct KmerHit {
  uint32_t start;
  uint32_t place;
  bool is_repeat;  // Whether it also stands for RepeatTable::copies_of(place).
  bool is_reverse = false;
};

struct MinimizerTable {
  uint32_t gram_length = 0;
  Table<uint32_t> bucket_starts;         // In `minimizers`, with one more for the end.
  Table<kmers::TaggedPlace> minimizers;  // Each bucket's are in the list's order.
  Table<uint64_t> crowded_buckets;       // A bit each.
  RepeatTable repeats;

  // Appends the hits in a text of 1 to kmers_per_piece k-mers, in no order. Without `all_copies` it
  // may leave out any copy of a k-mer but the first. Returns how many places it compared.
  size_t find(const KmerList& list, std::string_view text, bool all_copies,
              std::vector<KmerHit>& hits) const;

  static auto fields(auto& self) {
    return std::tie(self.gram_length, self.bucket_starts, self.minimizers, self.crowded_buckets,
                    self.repeats);
  }
};

MinimizerTable build_minimizer_table(const KmerList& list, uint32_t gram_length);

}  // namespace manymatch
