// Checking the replacements and looking them up.
#include "replacements.hpp"

#include <functional>

namespace manymatch::python {
namespace {

bool is_mapping(nb::handle object) {
  if (PyDict_Check(object.ptr())) return true;
  if (PyList_Check(object.ptr()) || PyTuple_Check(object.ptr())) return false;
  return nb::isinstance(object, nb::module_::import_("collections.abc").attr("Mapping"));
}

}  // namespace

Replacements::Replacements(const MatcherBase& matcher, nb::handle given, bool by_label,
                           size_t text_bytes)
    : matcher_(matcher), text_bytes_(text_bytes), by_label_(by_label) {
  if (by_label && matcher.index.size() > 0 && !matcher.has_labels) {
    throw nb::value_error("by_label was given, but the patterns have no labels");
  }
  if (given.is_none()) {
    if (matcher.index.size() > 0 && !matcher.has_labels) {
      throw nb::value_error("no replacements were given, and the patterns have no labels");
    }
    return;
  }
  if (is_one_string(given)) {
    lookup_ = Lookup::single;
    current_ = bytes_of(given, {"the replacement"});
    return;
  }

  is_mapping_ = is_mapping(given);
  if (is_mapping_) {
    given_ = nb::borrow(given);
  } else if (!PyList_Check(given.ptr()) && offers_arrow(given)) {
    lookup_ = Lookup::column;
    column_ = read_arrow(given);
    column_.join_chunks();
    check_count(column_.forms.size());
    return;
  } else {
    given_ = checked(
        PySequence_Fast(given.ptr(), "the replacements must be a string, a sequence or a mapping"));
    check_count(nb::len(given_));
  }
  const bool is_long = text_bytes >= std::max(slot_count(), shortest_released_scan);
  lookup_ = is_long && read_table() ? Lookup::table : Lookup::python;
}

size_t Replacements::slot_count() const {
  return is_mapping_ ? matcher_.index.size() : matcher_.entries;
}

void Replacements::check_count(size_t count) const {
  if (count == matcher_.entries) return;
  throw std::invalid_argument("there are " + std::to_string(count) + " replacements for " +
                              std::to_string(matcher_.entries) +
                              (matcher_.splits_entries ? " entries of the list" : " patterns"));
}

// Returns false if a mapping lacks a pattern, which is an error only if that pattern matches.
bool Replacements::read_table() {
  try {
    table_.reserve(slot_count());
    while (table_.size() < slot_count()) table_.push_back(read(table_.size()));
    return true;
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_KeyError)) throw;
    return false;
  }
}

// A null replacement is an error only if its pattern matches.
std::string_view Replacements::get(uint32_t pattern) {
  if (lookup_ == Lookup::labels) return matcher_.index.label(pattern);
  const bool by_entry = matcher_.splits_entries && !is_mapping_;
  const size_t slot = by_entry ? matcher_.index.entry(pattern) : pattern;
  const auto present = [&](std::string_view bytes, Form form) {
    if (form == Form::null) throw NullError({"the replacement of pattern", pattern});
    return bytes;
  };
  if (lookup_ == Lookup::column) return present(column_.chunks[0][slot], column_.forms[slot]);
  if (lookup_ == Lookup::table) return present(table_[slot].view, table_[slot].form);
  if (lookup_ == Lookup::python) current_ = read(slot);
  return present(current_.view, current_.form);
}

HeldBytes Replacements::read(size_t slot) const {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
  const auto key = [&] { return by_label_ ? matcher_.label(slot) : matcher_.pattern(slot); };
  nb::object item =
      checked(is_mapping_ ? PyObject_GetItem(given_.ptr(), key().ptr())
                          : PySequence_GetItem(given_.ptr(), static_cast<Py_ssize_t>(slot)));
  HeldBytes bytes = bytes_or_null(item, {"replacement", static_cast<int64_t>(slot)});
  if (!bytes.owner) bytes.owner = std::move(item);
  return bytes;
}

FunctionRewriter::FunctionRewriter(Scanner& scanner, nb::handle function)
    : scanner_(scanner),
      function_(function),
      rewriter_(scanner.index(), std::bind_front(&FunctionRewriter::call, this)) {}

void FunctionRewriter::append_replaced(std::string_view text, Form form, std::string& out) {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
  form_ = form;
  scanner_.find(text, [&](std::span<const Match> matches) {
    rewriter_.add(matches, {text}, out);
    return true;
  });
  rewriter_.finish(text.size(), {text}, out);
}

std::string_view FunctionRewriter::call(uint32_t pattern, std::string_view matched) {
  const nb::object result = function_(to_python(matched, form_), pattern);
  return last_result_ = bytes_of(result, {"the replacement of pattern", pattern}).view;
}

}  // namespace manymatch::python
