// The list that Matcher was given, with its labels and letter cases.
#pragma once

#include "bytes.hpp"
#include "manymatch/pattern_list.hpp"

namespace manymatch::python {

struct Entries {
  PatternList list;
  bool binary = false;  // Whether any was given as bytes.
};

// `labels` and `ignores_case` are each None, an item for each pattern, or a function of a pattern.
Entries read_entries(nb::handle patterns, nb::handle labels, nb::handle ignores_case);
Entries with_labels_and_cases(Entries bare, nb::handle labels, nb::handle ignores_case);

}  // namespace manymatch::python
