// What a list's k-mers are found by. The filter picks the parts of a text that are worth looking
// up, and the minimizers' table looks them up.
#pragma once

#include "kmers/gram_filter.hpp"
#include "kmers/minimizer_table.hpp"

namespace manymatch {

struct KmerTable {
  GramFilter filter;
  MinimizerTable minimizers;

  bool empty() const { return filter.words.empty(); }

  static auto fields(auto& self) { return std::tie(self.filter, self.minimizers); }
};

// Empty if the list has no k-mer of full length.
KmerTable build_kmer_table(const KmerList& list, unsigned threads);

}  // namespace manymatch
