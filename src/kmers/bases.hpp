// The letters of DNA and RNA: IUPAC's codes in either case, and the gaps '-' and '.'.
#pragma once

#include <string>
#include <string_view>

namespace manymatch {

// Spelt with T, in the same case. 0 for a byte that is not such a letter.
char complement(char base);
// Writes the complement() of each base, from the last to the first.
void write_other_strand(std::string_view bases, char* out);
// The same for an entry of a list, which must pass require_nucleotides().
void write_reverse_complement(std::string_view bases, size_t entry, char* out);
// Throws EntryError if a byte is not such a letter.
void require_nucleotides(std::string_view bases, size_t entry);

// With T for each U, or U for each T, in the same case. Any other byte stays.
std::string spelt_as_dna(std::string_view bases);
std::string spelt_as_rna(std::string_view bases);

inline bool holds_u(std::string_view bases) {
  return bases.find('U') < bases.size() || bases.find('u') < bases.size();
}
inline bool mixes_t_and_u(std::string_view bases) {
  return holds_u(bases) && (bases.find('T') < bases.size() || bases.find('t') < bases.size());
}

}  // namespace manymatch
