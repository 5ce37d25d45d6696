#include "transforms/piece_map.hpp"

#include <algorithm>
#include <bit>

#include "support/bytes.hpp"

namespace manymatch {
namespace {

// Byte i has the number of set bits in bytes 0 to i. Baseline x86-64 has no instruction to count.
uint64_t running_counts(uint64_t word) {
  word -= word >> 1 & in_every_byte(0x55);
  word = (word & in_every_byte(0x33)) + (word >> 2 & in_every_byte(0x33));
  return ((word + (word >> 4)) & in_every_byte(0x0F)) * in_every_byte(1);
}

uint32_t bits_set_in(uint64_t word) { return running_counts(word) >> 56; }

uint32_t nth_set_in(uint64_t word, uint32_t rank) {
  const uint64_t counts = running_counts(word);
  const uint64_t past_rank = (counts + in_every_byte(0x7F - rank)) & in_every_byte(0x80);
  const uint32_t skipped = std::countr_zero(past_rank) - 7;
  word >>= skipped;
  for (rank -= counts << 8 >> skipped & 0xFF; rank > 0; --rank) word &= word - 1;
  return skipped + std::countr_zero(word);
}

}  // namespace

uint32_t BitRow::next_set(uint32_t bit) const {
  while (words_[bit / 64] >> bit % 64 == 0) bit += 64 - bit % 64;
  return bit + std::countr_zero(words_[bit / 64] >> bit % 64);
}

void BitRow::count(uint32_t bits) {
  counts_.resize(bits / 64 + 1);
  uint32_t total = 0;
  for (size_t word = 0; word < counts_.size(); ++word) {
    counts_[word] = total;
    if (words_[word] != 0) total += bits_set_in(words_[word]);
  }
}

uint32_t BitRow::set_before(uint32_t bit) const {
  return counts_[bit / 64] + bits_set_in(words_[bit / 64] & ((uint64_t{1} << bit % 64) - 1));
}

// The bit lies no more places past its rank than the row has zeros, and in most text those are few.
uint32_t BitRow::nth_set(uint32_t rank) const {
  size_t word = rank / 64;
  const size_t zeros = 64 * (counts_.size() - 1) - counts_.back();
  for (size_t size = std::min(zeros / 64 + 2, counts_.size() - word); size > 1; size -= size / 2) {
    word += counts_[word + size / 2] <= rank ? size / 2 : 0;
  }
  rank -= counts_[word];
  return 64 * word + (words_[word] == ~uint64_t{0} ? rank : nth_set_in(words_[word], rank));
}

}  // namespace manymatch
