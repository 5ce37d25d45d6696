// A k-mer's minimizer is the gram of it that ranks lowest, or the leftmost of several. Equal k-mers
// have theirs at the same offset, and neighbours mostly share one. With grams ranked by the
// alphabet, the 5-mers of GTACGTT would have these of 2 bases:
//
//   GTACG, TACGT, ACGTT   AC, at offset 2 of the text, for all three
//
// Ranked by a hash, a group of k-mers that share one has (k - q + 2) / 2 members on average.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "kmers/kmer_list.hpp"

namespace manymatch {

// K-mers that start one after another, and share a minimizer. All three are offsets in their text.
struct KmerGroup {
  uint32_t begin;
  uint32_t end;
  uint32_t minimizer;
};

class KmerGroups {
 public:
  // `bases` holds from 1 to kmers_per_piece k-mers. A gram has 8 bases or more, or else k.
  KmerGroups(std::string_view bases, size_t length, size_t gram_length);

  size_t size() const { return size_; }
  KmerGroup operator[](size_t group) const {
    return {begins_[group], begins_[group + 1], minimizers_[group]};
  }

 private:
  size_t size_ = 0;
  std::array<uint16_t, kmers_per_piece + 1> begins_;
  std::array<uint16_t, kmers_per_piece + 1> minimizers_;
};

}  // namespace manymatch
