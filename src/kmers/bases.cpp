#include "kmers/bases.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "manymatch/error.hpp"

namespace manymatch {
namespace {

// 0 for a byte that is no base.
constexpr std::array<char, 256> complement_of = [] {
  constexpr std::string_view bases = "ACGTURYSWKMBDHVNacgturyswkmbdhvn-.";
  constexpr std::string_view mates = "TGCAAYRSWMKVHDBNtgcaayrswmkvhdbn-.";
  std::array<char, 256> table{};
  for (size_t i = 0; i < bases.size(); ++i) table[static_cast<uint8_t>(bases[i])] = mates[i];
  return table;
}();

// T and U differ only in their lowest bit.
std::string exchanging(char t_or_u, std::string_view bases) {
  std::string spelt(bases);
  for (char& base : spelt) base = static_cast<char>(base ^ ((base & ~0x20) == t_or_u ? 1 : 0));
  return spelt;
}

}  // namespace

char complement(char base) { return complement_of[static_cast<uint8_t>(base)]; }

void write_other_strand(std::string_view bases, char* out) {
#pragma GCC unroll 8
  for (size_t at = bases.size(); at > 0; --at) *out++ = complement_of[uint8_t(bases[at - 1])];
}

void write_reverse_complement(std::string_view bases, size_t entry, char* out) {
  require_nucleotides(bases, entry);
  write_other_strand(bases, out);
}

void require_nucleotides(std::string_view bases, size_t entry) {
  const size_t at = std::ranges::find(bases, 0, complement) - bases.begin();
  if (at == bases.size()) return;
  throw EntryError(
      ErrorCode::invalid_argument, entry,
      "has no other strand: column " + std::to_string(at + 1) + " is not a nucleotide");
}

std::string spelt_as_dna(std::string_view bases) { return exchanging('U', bases); }
std::string spelt_as_rna(std::string_view bases) { return exchanging('T', bases); }

}  // namespace manymatch
