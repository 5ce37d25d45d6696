#include "entries.hpp"

#include <vector>

#include "column.hpp"

namespace manymatch::python {
namespace {

// One at a time, so that a generator's ten million strings never all exist at once.
template <class Visit>
void for_each_string(nb::handle strings, const char* noun, const Visit& visit) {
  if (is_one_string(strings)) {
    nb::raise_type_error("the %ss must be a list of strings, not one string", noun);
  }
  ArgumentName argument{noun, 0};
  const auto accept = [&](std::string_view bytes, Form form) {
    if (form == Form::null) throw NullError(argument);
    visit(bytes, form);
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    ++argument.number;
  };
  if (offers_arrow(strings)) {
    const TextColumn column = read_arrow(strings);
    for (const Records& chunk : column.chunks) {
      for (size_t row = 0; row < chunk.size(); ++row) {
        accept(chunk[row], column.forms[argument.number]);
      }
    }
    return;
  }
  for (const nb::handle item : strings) {
    const HeldBytes bytes = bytes_or_null(item, argument);
    accept(bytes.view, bytes.form);
  }
}

bool is_function(nb::handle given) {
  return PyCallable_Check(given.ptr()) != 0 && !nb::isinstance<nb::iterable>(given);
}

nb::object entry_as_given(const Entries& entries, size_t number) {
  return to_python(entries.list[number], entries.binary ? Form::binary : Form::utf8);
}

void require_one_each(size_t count, const char* noun, const Entries& entries) {
  if (count == entries.list.size()) return;
  throw std::invalid_argument("there are " + std::to_string(count) + " " + noun + " for " +
                              std::to_string(entries.list.size()) + " patterns");
}

std::vector<LetterCase> letter_cases(const Entries& entries, nb::handle ignores_case) {
  std::vector<LetterCase> cases(entries.list.size(), LetterCase::as_set);
  if (ignores_case.is_none()) return cases;
  const bool by_pattern = is_function(ignores_case);
  if (!by_pattern) require_one_each(nb::len(ignores_case), "values of ignore_case", entries);
  for (size_t number = 0; number < cases.size(); ++number) {
    const nb::object flag = by_pattern ? ignores_case(entry_as_given(entries, number))
                                       : nb::object(ignores_case[number]);
    const ArgumentName argument{"ignore_case of pattern", static_cast<int64_t>(number)};
    if (is_missing(flag)) throw NullError(argument);
    if (is_one_string(flag)) nb::raise_type_error("%s must be a bool", argument.str().c_str());
    if (!nb::bool_(flag)) cases[number] = LetterCase::exact;
  }
  return cases;
}

// None, or a pair whose end may be None.
Placement placement_from(nb::handle given, size_t number) {
  Placement placement;
  if (given.is_none()) return placement;
  const bool is_pair =
      (nb::isinstance<nb::tuple>(given) || nb::isinstance<nb::list>(given)) && nb::len(given) == 2;
  if (!is_pair || !nb::try_cast(given[0], placement.min_start) ||
      !(given[1].is_none() || nb::try_cast(given[1], placement.max_end))) {
    nb::raise_type_error(
        "the placement of pattern %zu must be None or (min_start, max_end), "
        "with numbers from 0 up",
        number);
  }
  return placement;
}

// Calls visit(label) for each entry in turn.
template <class Visit>
void for_each_label(const Entries& entries, nb::handle labels, const Visit& visit) {
  const size_t size = entries.list.size();
  if (labels.is_none()) {
    for (size_t number = 0; number < size; ++number) visit("");
  } else if (is_function(labels)) {
    for (size_t number = 0; number < size; ++number) {
      const ArgumentName argument{"label", static_cast<int64_t>(number)};
      const nb::object given = labels(entry_as_given(entries, number));
      const HeldBytes label = bytes_or_null(given, argument);
      if (label.form == Form::null) throw NullError(argument);
      visit(label.view);
    }
  } else {
    size_t count = 0;
    for_each_string(labels, "label", [&](std::string_view label, Form) {
      if (count++ < size) visit(label);
    });
    require_one_each(count, "labels", entries);
  }
}

}  // namespace

Entries read_entries(nb::handle patterns, const EntryDetails& details) {
  Entries bare;
  for_each_string(patterns, "pattern", [&](std::string_view pattern, Form form) {
    bare.list.add(pattern);
    bare.binary |= form == Form::binary;
  });
  return with_details(std::move(bare), details);
}

Entries with_details(Entries bare, const EntryDetails& details) {
  const nb::handle labels = details.labels;
  const nb::handle ignores_case = details.ignores_case;
  const nb::handle placements = details.placements;
  if (labels.is_none() && ignores_case.is_none() && placements.is_none()) return bare;
  const bool is_listed = nb::isinstance<nb::list>(placements);
  if (is_listed) require_one_each(nb::len(placements), "placements", bare);
  const std::vector<LetterCase> cases = letter_cases(bare, ignores_case);
  PatternList whole;
  for_each_label(bare, labels, [&](std::string_view label) {
    const size_t number = whole.size();
    const nb::object given = placements.is_none() ? nb::none()
                             : is_listed          ? nb::object(placements[number])
                                                  : placements(entry_as_given(bare, number));
    whole.add(bare.list[number], label, cases[number], placement_from(given, number));
  });
  return {std::move(whole), bare.binary};
}

}  // namespace manymatch::python
