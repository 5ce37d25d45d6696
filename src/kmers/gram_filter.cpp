#include "kmers/gram_filter.hpp"

#include <bit>

#include "kmers/bases.hpp"
#include "kmers/kmer_hash.hpp"

namespace manymatch {
namespace {

constexpr uint32_t samples_per_stretch = 1024;

// Bits 1 and 2 of a letter tell A, C, G and T apart, and bit 2 alone turns each into its mate.
constexpr uint64_t base_code_bits = in_every_byte(0x06);

// The same for a gram and its reverse complement, if they have no letters but A, C, G, T and U.
// The gram is read as `Words` overlapping words, or a base at a time if that is 0.
template <int Words>
[[gnu::always_inline]] inline uint64_t strandless_hash(const char* gram, uint32_t length) {
  uint64_t forward = 0;
  uint64_t reverse = 0;
  if constexpr (Words == 0) {
    for (uint32_t at = 0; at < length; ++at) {
      forward = forward << 8 | (gram[at] & 0x06);
      reverse = reverse << 8 | ((gram[length - 1 - at] & 0x06) ^ 0x04);
    }
  } else {
    const auto codes_at = [&](uint32_t at) { return load<uint64_t>(gram + at) & base_code_bits; };
    const uint64_t first = codes_at(0);
    const uint64_t last = codes_at(length - 8);
    const uint64_t middle = Words == 3 ? codes_at(length / 2 - 4) << 4 : 0;
    forward = first + 4 * last + middle;
    reverse =
        __builtin_bswap64(last + 4 * first + middle) ^ in_every_byte(Words == 3 ? 0x54 : 0x14);
  }
  return kmers::scrambled(std::min(forward, reverse));
}

// Calls use() with the function that hashes the gram at an address.
void with_gram_hash(const KmerList& list, uint32_t length, const auto& use) {
  if (list.strands == 1) return use([=](const char* at) { return kmers::hash_of({at, length}); });
  if (length < 8) return use([=](const char* at) { return strandless_hash<0>(at, length); });
  if (length <= 16) return use([=](const char* at) { return strandless_hash<2>(at, length); });
  use([=](const char* at) { return strandless_hash<3>(at, length); });
}

// A gram's three bits, in the word that its hash chooses.
uint64_t gram_bits(uint64_t hash) {
  const auto bit = [hash](int shift) { return uint64_t{1} << (hash >> shift & 63); };
  return bit(14) | bit(20) | bit(26);
}

// 16 bits a gram pass one in 100 in error, and 8 bits one in 27. A mammal's genome gets less still.
size_t filter_words_for(size_t grams) {
  constexpr size_t most_roomy_words = size_t{1} << 20;
  constexpr size_t most_words = size_t{1} << 27;
  return std::clamp(ceil_div(grams, 8), std::min(ceil_div(grams, 4), most_roomy_words), most_words);
}

constexpr std::string_view ambiguous_letters = "RYSWKMBDHVryswkmbdhv-.";

bool holds_ambiguous_letter(std::string_view bases) {
  return std::ranges::any_of(ambiguous_letters,
                             [&](char letter) { return bases.find(letter) < bases.size(); });
}

}  // namespace

uint32_t GramFilter::stretch(const KmerList& list) const {
  return samples_per_stretch * (list.length - gram_length + 1);
}

void GramFilter::find_candidates(const KmerList& list, std::string_view text, uint64_t origin,
                                 std::vector<Range>& candidates) const {
  const uint32_t starts = text.size() - list.length + 1;
  const uint32_t stride = list.length - gram_length + 1;
  const std::span filter(words);
  const auto passes = [filter](uint64_t hash, size_t word) {
    return (gram_bits(hash) & ~filter[word]) == 0;
  };
  // Each sampled gram lies in the k-mers that start up to `stride - 1` bases before it.
  std::array<uint32_t, samples_per_stretch> passed;
  size_t count = 0;
  with_gram_hash(list, gram_length, [&](const auto& hash_at) {
    kmers::for_each_hashed(
        ceil_div(starts, stride), filter,
        [&, first = &text[stride - 1]](size_t sample) { return hash_at(first + sample * stride); },
        [&](uint32_t sample, uint64_t hash, size_t word) {
          passed[count] = sample * stride + stride - 1;
          count += passes(hash, word);
        });

    // A gram that passes without either neighbour is mostly an error. Each of its k-mers also holds
    // the gram half a stride before it or the one half a stride after, and those settle it.
    std::array<uint16_t, samples_per_stretch> lone;
    size_t lone_count = 0;
    for (size_t at = 0; stride > 2 && at < count; ++at) {
      lone[lone_count] = at;
      lone_count += (at == 0 || passed[at - 1] + stride != passed[at]) &&
                    (at + 1 == count || passed[at] + stride != passed[at + 1]);
    }
    bool has_support = false;
    kmers::for_each_hashed(
        2 * lone_count, filter,
        [&](size_t probe) {
          const size_t gram = passed[lone[probe / 2]] - stride / 2 + probe % 2 * stride;
          return hash_at(&text[std::min(gram, text.size() - gram_length)]);
        },
        [&](size_t probe, uint64_t hash, size_t word) {
          const bool had_support = std::exchange(has_support, passes(hash, word));
          if (probe % 2 == 1 && !had_support && !has_support) passed[lone[probe / 2]] = UINT32_MAX;
        });
  });
  for (const uint32_t gram : std::span(passed).first(count)) {
    if (gram == UINT32_MAX) continue;
    const Range around{origin + gram + 1 - stride, origin + std::min(gram + 1, starts)};
    const bool follows = !candidates.empty() && candidates.back().end == around.begin;
    follows ? void(candidates.back().end = around.end) : candidates.push_back(around);
  }
}

// Four bases more than it takes to number the patterns make the chance one in 256.
uint32_t choose_gram_length(const KmerList& list) {
  constexpr uint32_t spare_bases = 4;
  constexpr uint32_t shortest = 8;
  const uint32_t wanted = ceil_div(std::bit_width(list.size()), 2) + spare_bases;
  const uint32_t length = std::min(std::max(wanted, shortest), list.length);
  return length > 16 ? length & ~1U : length;  // A middle word must be the same from both ends.
}

GramFilter build_gram_filter(const KmerList& list, uint32_t gram_length) {
  size_t grams = 0;
  list.for_each_piece(
      [&](uint32_t, std::string_view bases) { grams += bases.size() - gram_length + 1; });
  const Buffer<uint64_t> words(filter_words_for(grams));
  const auto add = [&](std::string_view bases) {
    with_gram_hash(list, gram_length, [&](const auto& hash_at) {
      kmers::for_each_hashed(
          bases.size() - gram_length + 1, std::span(words),
          [&](size_t gram) { return hash_at(&bases[gram]); },
          [filter = words.data()](size_t, uint64_t hash, size_t word) {
            filter[word] |= gram_bits(hash);
          });
    });
  };
  const bool may_be_ambiguous = list.strands == 2 && list.holds_any(ambiguous_letters);
  std::string reverse;
  list.for_each_piece([&](uint32_t, std::string_view bases) {
    add(bases);
    if (!may_be_ambiguous || !holds_ambiguous_letter(bases)) return;
    reverse.resize(bases.size());
    write_other_strand(bases, reverse.data());
    add(reverse);
  });
  return {gram_length, words};
}

}  // namespace manymatch
