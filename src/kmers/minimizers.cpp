#include "kmers/minimizers.hpp"

#include <numeric>

#include "kmers/kmer_hash.hpp"

namespace manymatch {
namespace {

// A gram is ranked by its first eight bases. A rank has the gram's offset in its low 16 bits, which
// also settles ties.
uint64_t rank_of_gram(const char* bases, size_t offset) {
  const uint64_t hash = kmers::blurred(load<uint64_t>(bases + offset)) * 0x9E3779B97F4A7C15;
  return (hash & ~uint64_t{UINT16_MAX}) | offset;
}

}  // namespace

// The grams are cut into blocks, as many to a block as a k-mer has. A k-mer then covers the end of
// one block and the start of the next, so two running minima give its own (van Herk's method).
KmerGroups::KmerGroups(std::string_view bases, size_t length, size_t gram_length) {
  const size_t count = bases.size() - length + 1;
  const size_t width = length - gram_length + 1;
  if (width == 1) {
    std::iota(begins_.begin(), begins_.begin() + count + 1, 0);
    std::iota(minimizers_.begin(), minimizers_.begin() + count, 0);
    size_ = count;
    return;
  }
  size_t size = 0;
  uint64_t previous = UINT64_MAX;
  const auto note = [&](size_t kmer, uint64_t lowest) {
    begins_[size] = kmer;
    minimizers_[size] = static_cast<uint16_t>(lowest);
    size += std::exchange(previous, lowest) != lowest;
  };
  // Each of a block's ranks, and then the lowest from each to the block's end.
  std::array<uint64_t, max_kmer_length> ranks;
  for (size_t at = 0; at + 1 < width; ++at) ranks[at] = rank_of_gram(bases.data(), at);
  for (size_t block = 0; block < count; block += width) {
    uint64_t lowest = ranks[width - 1] = rank_of_gram(bases.data(), block + width - 1);
#pragma GCC unroll 4
    for (size_t at = width - 1; at-- > 0;) ranks[at] = lowest = std::min(lowest, ranks[at]);
    note(block, lowest);
    lowest = UINT64_MAX;
    const size_t end = std::min(width, count - block);
#pragma GCC unroll 4
    for (size_t at = 1; at < end; ++at) {
      ranks[at - 1] = rank_of_gram(bases.data(), block + width + at - 1);
      lowest = std::min(lowest, ranks[at - 1]);
      note(block + at, std::min(lowest, ranks[at]));
    }
  }
  begins_[size_ = size] = count;
}

}  // namespace manymatch
