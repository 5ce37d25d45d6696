#include "index/upgrade.hpp"

#include <utility>

#include "kmers/bases.hpp"
#include "manymatch/error.hpp"
#include "manymatch/saved_options.hpp"
#include "manymatch/system.hpp"
#include "rules/signature.hpp"
#include "rules/string_packer.hpp"

namespace manymatch {
namespace {

// Each entry was followed by its reverse complement and, with both alphabets, by that spelt with U
// if it has a T. Entries that are not so were listed by another program, and stay.
void restore_both_strands(SetSource& source, bool has_both_alphabets) try {
  const PackedStrings& saved = source.patterns;
  StringPacker entries;
  StringPacker labels;
  for (size_t at = 0; at < saved.size();) {
    entries.add(saved[at]);
    if (at < source.labels.size()) labels.add(source.labels[at]);
    std::string mate(saved[at].size(), '\0');
    write_reverse_complement(saved[at], at, mate.data());
    if (at + 1 == saved.size() || spelt_as_dna(saved[at + 1]) != mate) return;
    at += has_both_alphabets && spelt_as_rna(mate) != mate ? 3 : 2;
  }
  source.patterns = std::move(entries).finish();
  source.labels = std::move(labels).finish();
  source.rules.both_strands = true;
} catch (const EntryError&) {
  return;
}

// Hex was saved as its bytes, which `wide` would take for UTF-8.
void restore_hex(SetSource& source) {
  StringPacker entries;
  for (size_t entry = 0; entry < source.patterns.size(); ++entry) {
    if (2 * source.patterns[entry].size() > max_pattern_length) return;
    entries.add(Signature::of(source.patterns[entry]).in_hex());
  }
  source.patterns = std::move(entries).finish();
  source.rules.hex = true;
}

}  // namespace

void upgrade(SetSource& source, uint32_t format_version) {
  if (format_version >= 3) return;
  const SavedOptions saved =
      SavedOptions::from_metadata({source.metadata.data(), source.metadata.size()})
          .value_or(SavedOptions());
  const auto can_add = [&](bool Rules::*rule) {
    Rules rules = source.rules;
    return !std::exchange(rules.*rule, true) && !find_conflict(rules) &&
           source.letter_cases.empty();
  };
  if (saved.both_strands && source.rules.kmers == 0 && can_add(&Rules::both_strands))
    restore_both_strands(source, saved.both_alphabets);
  if (saved.hex && source.rules.wide && can_add(&Rules::hex)) restore_hex(source);
}

}  // namespace manymatch
