#include "kmers/kmer_table.hpp"

#include "support/threads.hpp"

namespace manymatch {

// The two parts share nothing, so each can have a thread.
KmerTable build_kmer_table(const KmerList& list, unsigned threads) {
  constexpr size_t least_bases_for_a_thread = 100'000;
  KmerTable table;
  if (std::ranges::find(list.runs, list.length, &KmerList::Run::length) == list.runs.end()) {
    return table;
  }
  const uint32_t gram_length = choose_gram_length(list);
  const auto build_part = [&](size_t part, size_t) {
    if (part == 0) table.minimizers = build_minimizer_table(list, gram_length);
    if (part == 1) table.filter = build_gram_filter(list, gram_length);
  };
  parallel_for(2, 1, list.forward.size() < least_bases_for_a_thread ? 1 : threads, build_part);
  return table;
}

}  // namespace manymatch
