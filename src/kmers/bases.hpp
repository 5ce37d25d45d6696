// The letters of DNA and RNA: IUPAC's codes in either case, and the gaps '-' and '.'.
#pragma once

#include <string>
#include <string_view>

namespace manymatch {

// Writes as many bytes as `bases` has, spelt with T. Throws EntryError if one is not such a letter.
void write_reverse_complement(std::string_view bases, size_t entry, char* out);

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
