#include "seeds/distance.hpp"

#include <string>

#include "index/compiled_set.hpp"
#include "manymatch/index.hpp"
#include "support/utf8.hpp"

namespace manymatch {
namespace {

CaseFolding folding_of_entry(const SetSource& source, size_t entry) {
  if (entry < source.letter_cases.size() && source.letter_cases[entry] != LetterCase::as_set) {
    return source.letter_cases[entry] == LetterCase::exact ? CaseFolding::none : CaseFolding::ascii;
  }
  return source.rules.are_for_bases() ? CaseFolding::ascii : source.case_folding;
}

void check_seed_entry(const SetSource& source, size_t entry) {
  const auto refuse = [&](const std::string& reason) {
    throw EntryError(ErrorCode::invalid_argument, entry, reason);
  };
  const std::string_view text = source.patterns[entry];
  const CaseFolding folding = folding_of_entry(source, entry);
  if (text.size() <= source.rules.mismatches) {
    refuse("has no more bytes than mismatches, and so would match everywhere");
  }
  if (text.size() > max_inexact_length) {
    throw EntryError(ErrorCode::limit_exceeded, entry,
                     "is past the limit of " + std::to_string(max_inexact_length) +
                         " bytes for mismatches and iupac");
  }
  if (folding == CaseFolding::unicode && !is_ascii(text)) {
    refuse("is not ASCII, and mismatches ignore only ASCII's case: ask for ASCII only");
  }
  if (!source.rules.iupac) return;
  if (folding == CaseFolding::none) refuse("asks for exact case, but iupac ignores it");
  for (size_t at = 0; at < text.size(); ++at) {
    if (iupac_bases[static_cast<uint8_t>(text[at])] == 0) {
      refuse("cannot be used with iupac: column " + std::to_string(at + 1) +
             " is not a nucleotide");
    }
  }
}

}  // namespace

void check_seed_source(const SetSource& source) {
  if (source.requested_engine != Engine::automatic || source.partitions > 1) {
    throw Error(ErrorCode::invalid_argument,
                "mismatches and iupac cannot be combined with a named engine or partitions");
  }
  for (size_t entry = 0; entry < source.patterns.size(); ++entry) check_seed_entry(source, entry);
}

uint32_t count_mismatches(const SetSource& source, uint32_t pattern, std::string_view spelling,
                          const uint8_t* text) {
  const auto count = [&](const auto& agree) {
    uint32_t mismatches = 0;
    for (size_t at = 0; at < spelling.size(); ++at) mismatches += !agree(spelling[at], text[at]);
    return mismatches;
  };
  if (source.rules.iupac) {
    return count([](uint8_t letter, uint8_t base) {
      return is_plain_base(base) && (iupac_bases[letter] & iupac_bases[base]) != 0;
    });
  }
  const bool u_is_t = source.rules.both_strands;
  const bool folds = folding_of_entry(source, u_is_t ? pattern / 2 : pattern) != CaseFolding::none;
  const auto plain = [&](uint8_t byte) {
    if (u_is_t && ascii_lower(byte) == 'u') byte -= 'u' - 't';
    return folds ? ascii_lower(byte) : byte;
  };
  return count([&](uint8_t wanted, uint8_t found) { return plain(wanted) == plain(found); });
}

unsigned Index::distance(size_t index, std::string_view matched) const {
  const std::string_view spelling = pattern(index);
  if (!needs_seeds(compiled_->source.rules)) return 0;
  if (matched.size() != spelling.size()) {
    throw Error(ErrorCode::invalid_argument, "a match of pattern " + std::to_string(index) +
                                                 " has " + std::to_string(spelling.size()) +
                                                 " bytes, not " + std::to_string(matched.size()));
  }
  return count_mismatches(compiled_->source, index, spelling, bytes_of(matched));
}

}  // namespace manymatch
