// Small operations on raw bytes that every layer uses.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace manymatch {

static_assert(std::endian::native == std::endian::little, "tables and masks are little-endian");

inline const uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

template <class Word>
Word load(const void* from) {
  Word word;
  std::memcpy(&word, from, sizeof word);
  return word;
}

// A word whose first `count` bytes are all ones.
constexpr uint64_t first_bytes_mask(size_t count) {
  return count >= 8 ? ~uint64_t{0} : (uint64_t{1} << (8 * count)) - 1;
}

constexpr uint64_t in_every_byte(uint8_t byte) { return uint64_t{0x0101010101010101} * byte; }

constexpr uint8_t ascii_lower(uint8_t byte) {
  return byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte;
}

constexpr uint8_t ascii_upper(uint8_t byte) {
  return byte >= 'a' && byte <= 'z' ? byte & ~0x20 : byte;
}

// ascii_lower() of eight bytes at once. Each sum carries into a byte's top bit and no further.
constexpr uint64_t ascii_lower_word(uint64_t word) {
  const uint64_t low_bits = word & in_every_byte(0x7F);
  const uint64_t from_a = low_bits + in_every_byte(0x80 - 'A');
  const uint64_t past_z = low_bits + in_every_byte(0x80 - 'Z' - 1);
  return word | ((from_a & ~past_z & ~word & in_every_byte(0x80)) >> 2);
}

// Maps the high half of a hash evenly onto [0, size).
constexpr uint32_t scale_hash(uint64_t hash, uint32_t size) {
  return static_cast<uint32_t>(((hash >> 32) * size) >> 32);
}

constexpr size_t ceil_div(size_t dividend, size_t divisor) {
  return dividend / divisor + (dividend % divisor != 0);
}

// Appends `first` plus the place of each set bit. It writes `Run` at a time, whether or not there
// are as many, since a branch for each would be a coin toss.
template <size_t Run>
[[gnu::always_inline]] inline uint32_t* list_bits(uint64_t bits, uint32_t first, uint32_t* out) {
  uint32_t* const end = out + std::popcount(bits);
  do {
#pragma GCC unroll 8
    for (size_t i = 0; i < Run; ++i, bits &= bits - 1) *out++ = first + std::countr_zero(bits);
  } while (bits != 0);
  return end;
}

// Calls visit(place) for each bit that is set, lowest first.
void for_each_bit(uint64_t bits, const auto& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

[[gnu::always_inline]] inline void prefetch(const void* address) { __builtin_prefetch(address); }

// Hardware prefetching stops at each page's edge, and a probe outruns memory with a shorter lead.
inline constexpr size_t text_prefetch_distance = 8192;

}  // namespace manymatch
