#include "kmers/minimizers.hpp"

#include <numeric>

#include "kmers/kmer_hash.hpp"

namespace manymatch {
namespace {

// A rank has its gram's offset in its low bits, which also settles ties.
constexpr uint32_t gram_offset_mask = 0xFFF;
constexpr uint32_t most_ranked_grams = kmers_per_piece + max_kmer_length;
static_assert(most_ranked_grams <= gram_offset_mask);

uint32_t rank_of_gram(const char* bases, uint32_t offset, uint32_t length) {
  const uint64_t first = kmers::blurred(load<uint64_t>(bases + offset));
  const uint64_t last = kmers::blurred(load<uint64_t>(bases + offset + length - 8));
  const uint64_t hash = first * 0x9E3779B97F4A7C15 + last * 0xC2B2AE3D27D4EB4F;
  return (static_cast<uint32_t>(hash >> 32) & ~gram_offset_mask) | offset;
}

}  // namespace

// The grams are cut into blocks, as many to a block as a k-mer has. A k-mer then covers the end of
// one block and the start of the next, so two running minima give its own (van Herk's method).
KmerGroups::KmerGroups(std::string_view bases, uint32_t length, uint32_t gram_length) {
  const uint32_t count = bases.size() - length + 1;
  const uint32_t width = length - gram_length + 1;
  if (width == 1) {
    std::iota(begins_.begin(), begins_.begin() + count + 1, 0);
    std::iota(minimizers_.begin(), minimizers_.begin() + count, 0);
    size_ = count;
    return;
  }
  std::array<uint32_t, most_ranked_grams> ranks;
  const auto rank = [&](uint32_t gram) {
    return ranks[gram] = rank_of_gram(bases.data(), gram, gram_length);
  };
  for (uint32_t gram = 0; gram < width; ++gram) rank(gram);
  size_t size = 0;
  uint32_t previous = UINT32_MAX;
  const auto note = [&](uint32_t kmer, uint32_t lowest) {
    begins_[size] = kmer;
    minimizers_[size] = lowest & gram_offset_mask;
    size += std::exchange(previous, lowest) != lowest;
  };
  for (uint32_t block = 0;; block += width) {
    uint32_t lowest = UINT32_MAX;
    for (uint32_t gram = block + width; gram-- > block;) {
      ranks[gram] = lowest = std::min(lowest, ranks[gram]);
    }
    note(block, lowest);
    lowest = UINT32_MAX;
    const uint32_t end = std::min(block + width, count);
    for (uint32_t kmer = block + 1; kmer < end; ++kmer) {
      lowest = std::min(lowest, rank(kmer + width - 1));
      note(kmer, std::min(lowest, ranks[kmer]));
    }
    if (end == count) break;
    rank(end + width - 1);
  }
  begins_[size_ = size] = count;
}

}  // namespace manymatch
