// The list that Matcher was given, with its labels, letter cases and placements.
#pragma once

#include "bytes.hpp"
#include "manymatch/pattern_list.hpp"

namespace manymatch::python {

struct Entries {
  PatternList list;
  bool binary = false;  // Whether any was given as bytes.
};

// Each is None, an item for each pattern, or a function of a pattern.
struct EntryDetails {
  nb::handle labels;
  nb::handle ignores_case;
  nb::handle placements;
};

Entries read_entries(nb::handle patterns, const EntryDetails& details);
Entries with_details(Entries bare, const EntryDetails& details);

}  // namespace manymatch::python
