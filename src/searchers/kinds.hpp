// The kinds of searcher that there are: choosing among them, and saving which was chosen.
#pragma once

#include "searchers/searcher.hpp"

namespace manymatch {

struct ChosenSearcher {
  SearcherPointer searcher;
  // What it may spend on a byte's candidates before a DFA would serve better.
  double work_per_byte;
  double expected_cost;  // Of a byte.
};

// Of the engine that the options name, or else the cheapest.
ChosenSearcher choose_searcher(BuildContext& context);

// For visit_fields(): the kind's number, and then its tables.
void visit_whole(const SearcherPointer& searcher, FieldWriter& writer);
void visit_whole(SearcherPointer& searcher, FieldReader& reader);

}  // namespace manymatch
