#include "kmers/bases.hpp"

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

void write_reverse_complement(std::string_view bases, size_t entry, char* out) {
  for (size_t at = 0; at < bases.size(); ++at) {
    const char mate = out[bases.size() - 1 - at] = complement_of[static_cast<uint8_t>(bases[at])];
    if (mate != 0) continue;
    throw EntryError(
        ErrorCode::invalid_argument, entry,
        "has no other strand: column " + std::to_string(at + 1) + " is not a nucleotide");
  }
}

std::string spelt_as_dna(std::string_view bases) { return exchanging('U', bases); }
std::string spelt_as_rna(std::string_view bases) { return exchanging('T', bases); }

}  // namespace manymatch
