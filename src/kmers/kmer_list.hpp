// The k-mers of a list, as windows on its entries. None is stored as a copy.
#pragma once

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "keys/packed_strings.hpp"

namespace manymatch {

struct KmerList {
  // K-mers that start one after another, or an entry that is too short for one.
  struct Run {
    uint32_t start;   // In `forward`.
    uint32_t length;  // Of each.
    uint32_t first;   // The number of k-mers before it.
    uint32_t count;
  };

  Table<char> forward;  // The entries, end to end.
  Table<char> reverse;  // The reverse complement of that, spelt with T. Empty for one strand.
  Table<Run> runs;

  uint32_t strands() const { return reverse.empty() ? 1 : 2; }
  // In patterns, of which a k-mer has one for each strand.
  size_t size() const {
    return runs.empty() ? 0 : (runs.back().first + runs.back().count) * strands();
  }

  std::string_view window(uint32_t start, uint32_t length, bool is_reverse) const {
    return {is_reverse ? &reverse[reverse.size() - start - length] : &forward[start], length};
  }
  std::string_view pattern(uint32_t index) const {
    const uint32_t kmer = index / strands();
    const Run& run = std::ranges::upper_bound(runs, kmer, {}, &Run::first)[-1];
    return window(run.start + (kmer - run.first), run.length, index % strands() != 0);
  }
  uint32_t pattern_at(uint32_t start, bool is_reverse) const {
    const Run& run = std::ranges::upper_bound(runs, start, {}, &Run::start)[-1];
    return (run.first + (start - run.start)) * strands() + is_reverse;
  }

  static auto fields(auto& self) { return std::tie(self.forward, self.reverse, self.runs); }
};

// Appends, for each entry, the number of patterns up to and including its own. Throws EntryError.
KmerList list_kmers(const PackedStrings& entries, uint32_t length, bool both_strands,
                    std::vector<uint32_t>& entry_ends);

}  // namespace manymatch
