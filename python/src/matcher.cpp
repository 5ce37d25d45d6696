// Making a matcher, and reading its patterns back.
#include "matcher.hpp"

#include "gil.hpp"
#include "saved_options.hpp"

namespace manymatch::python {
namespace {

// The keywords of Matcher that are not compiled into its tables.
ScanOptions scan_options(const Index& index, const nb::kwargs& keywords) {
  ScanOptions options = saved_options(index, keywords).scan_options();
  options.threads = thread_count(keywords["threads"]);
  options.device = device_named(keywords["device"]);
  options.max_per_pattern = most_per_pattern(keywords["max_per_pattern"]);
  options.keep_going = ReleasedGil::answer_signals;
  return options;
}

void make_matcher(MatcherBase* matcher, const Index& index, const nb::kwargs& keywords) {
  const IndexInfo info = index.info();
  const Rules& rules = info.rules;
  new (matcher) MatcherBase{index,
                            {index, scan_options(index, keywords)},
                            is_true(keywords["binary"]),
                            info.has_labels,
                            info.entries,
                            rules.ngrams > 0 || rules.kmers > 0 || rules.indicators};
}

// The command stores lists as they are, so a loaded index may hold bytes that are not UTF-8.
nb::object text_if_possible(std::string_view bytes) {
  try {
    return to_python(bytes, Form::utf8);
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_UnicodeDecodeError)) throw;
    return to_python(bytes, Form::binary);
  }
}

size_t pattern_number(const MatcherBase& matcher, int64_t index) {
  if (index < 0 || static_cast<size_t>(index) >= matcher.index.size()) {
    throw std::out_of_range("there is no pattern " + std::to_string(index));
  }
  return static_cast<size_t>(index);
}

}  // namespace

nb::object MatcherBase::pattern(size_t number) const {
  const std::string_view bytes = index.pattern(number);
  return binary ? to_python(bytes, Form::binary) : text_if_possible(bytes);
}

nb::object MatcherBase::label(size_t number) const { return text_if_possible(index.label(number)); }

nb::class_<MatcherBase> bind_matcher(nb::module_& module) {
  using namespace nb::literals;
  return nb::class_<MatcherBase>(module, "MatcherBase")
      .def("__init__", make_matcher, "index"_a, "keywords"_a)
      .def("__len__", [](const MatcherBase& self) { return self.index.size(); })
      .def(
          "pattern",
          [](const MatcherBase& self, int64_t index) {
            return self.pattern(pattern_number(self, index));
          },
          "index"_a, "The pattern with this index.")
      .def_ro("_splits_entries", &MatcherBase::splits_entries)
      .def(
          "entry",
          [](const MatcherBase& self, int64_t index) {
            return self.index.entry(pattern_number(self, index));
          },
          "index"_a, "The place in the given list that the pattern with this index came from.")
      .def(
          "distance",
          [](const MatcherBase& self, int64_t index, nb::handle matched) {
            return self.index.distance(pattern_number(self, index),
                                       bytes_of(matched, {"the matched text"}).view);
          },
          "index"_a, "matched"_a,
          "In how many bytes a match's text differs from the pattern with this index.")
      .def(
          "label",
          [](const MatcherBase& self, int64_t index) {
            return self.label(pattern_number(self, index));
          },
          "index"_a, "The label of the pattern with this index; empty if it has none.");
}

}  // namespace manymatch::python
