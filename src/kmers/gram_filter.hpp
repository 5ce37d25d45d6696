// Passes over the text that holds none of a list's k-mers, at a byte or two for each of its bases.
//
// A k-mer holds k - q + 1 grams of q bases. So the text is sampled once in that many positions,
// and tested against a Bloom filter of the list's grams. One test serves both strands.
#pragma once

#include <vector>

#include "kmers/kmer_list.hpp"
#include "text/view.hpp"

namespace manymatch {

struct GramFilter {
  uint32_t gram_length = 0;
  Table<uint64_t> words;

  // The most k-mers that one call of find_candidates() takes.
  uint32_t stretch(const KmerList& list) const;

  // Appends, in order, ranges of starts outside which the text has none of the list's k-mers.
  // `origin` is the offset of the text, which is no shorter than a k-mer.
  void find_candidates(const KmerList& list, std::string_view text, uint64_t origin,
                       std::vector<Range>& candidates) const;

  static auto fields(auto& self) { return std::tie(self.gram_length, self.words); }
};

// Long enough for a text's gram to be the list's only seldom by chance.
uint32_t choose_gram_length(const KmerList& list);

GramFilter build_gram_filter(const KmerList& list, uint32_t gram_length);

}  // namespace manymatch
