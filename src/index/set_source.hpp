// The user's list and options, as an index keeps them so that it can be compiled again.
#pragma once

#include <cstdint>
#include <tuple>

#include "keys/packed_strings.hpp"
#include "manymatch/options.hpp"
#include "manymatch/pattern_list.hpp"
#include "support/fields.hpp"

namespace manymatch {

void visit_whole(const Rules& rules, FieldWriter& writer);
void visit_whole(Rules& rules, FieldReader& reader);

// What a set is compiled from. Any release can rebuild from its saved form, so fields are only ever
// added, under a new format version, and their defaults are what older files mean.
struct SetSource {
  PackedStrings patterns;  // The list's entries, before any rule.
  PackedStrings labels;    // Stops after the last pattern that has a label.
  Table<char> metadata;
  CaseFolding case_folding = CaseFolding::none;
  Engine requested_engine = Engine::automatic;
  uint32_t partitions = 1;
  uint64_t dfa_memory_budget = 0;

  // Of the data that the tables were built with, as 0x00MMmmpp; 0 if they needed none.
  uint32_t unicode_version = 0;
  Rules rules{};
  Table<LetterCase> letter_cases{};  // Stops after the last that is not as_set.
  Table<Placement> placements{};     // Stops after the last that has one.
  bool short_texts = false;

  // Never saved, nor kept after compiling: it may be someone's real traffic.
  std::string_view sample{};
  // Not saved: whether it comes from a file, which must open even if it is past a newer limit.
  bool was_stored = false;

  bool names_engine() const { return requested_engine != Engine::automatic || partitions > 1; }
  Placement placement_of(size_t entry) const {
    return entry < placements.size() ? placements[entry] : Placement{};
  }

  // Visits the fields that a file of this format version has.
  static void visit(auto& self, uint32_t format_version, auto& visitor) {
    const auto visit_each = [&](auto&... members) { (visit_fields(members, visitor), ...); };
    visit_each(self.patterns, self.labels, self.metadata, self.case_folding, self.requested_engine,
               self.partitions, self.dfa_memory_budget);
    if (format_version >= 2) visit_each(self.unicode_version, self.rules, self.letter_cases);
    if (format_version >= 3) visit_each(self.placements, self.short_texts);
  }
};

}  // namespace manymatch
