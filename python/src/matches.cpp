// Matches as a Python sequence of tuples and as three NumPy arrays.
#include "matches.hpp"

#include <cstring>

namespace manymatch::python {
namespace {

template <size_t field>
nb::object field_of(nb::pointer_and_handle<MatchRows> self) {
  return nb::ndarray<nb::numpy, const int64_t>(self.p->cells() + field, {self.p->size()}, self.h,
                                               {3})
      .cast();
}

Py_ssize_t match_count(PyObject* self) {
  return nb::inst_ready(self) ? static_cast<Py_ssize_t>(nb::inst_ptr<MatchRows>(self)->size()) : 0;
}

// A raw slot, because every loop ends in an IndexError and a C++ exception costs more than a scan.
PyObject* match_at(PyObject* self, Py_ssize_t index) {
  if (index < 0 || index >= match_count(self)) {
    PyErr_SetNone(PyExc_IndexError);
    return nullptr;
  }
  const MatchRows::Row& row = nb::inst_ptr<MatchRows>(self)->rows()[index];
  PyObject* tuple = PyTuple_New(3);
  for (Py_ssize_t field = 0; tuple != nullptr && field < 3; ++field) {
    PyObject* number = PyLong_FromLongLong(row[field]);
    PyTuple_SetItem(tuple, field, number);
    if (number == nullptr) Py_CLEAR(tuple);
  }
  return tuple;
}

nb::str describe_matches(nb::handle_t<MatchRows> self) {
  constexpr Py_ssize_t most_shown = 10;
  const Py_ssize_t count = match_count(self.ptr());
  nb::list shown;
  for (Py_ssize_t index = 0; index < std::min(count, most_shown); ++index) {
    shown.append(checked(match_at(self.ptr(), index)));
  }
  if (count <= most_shown) return nb::str("Matches({})").format(shown);
  return nb::str("Matches({} and {} more)").format(shown, count - most_shown);
}

nb::bytes pickle_matches(const MatchRows& matches) {
  return nb::bytes(matches.cells(), matches.rows().size_bytes());
}

void unpickle_matches(MatchRows& matches, const nb::bytes& state) {
  new (&matches) MatchRows();
  matches.extend(state.size() / sizeof(MatchRows::Row));
  std::memcpy(matches.cells(), state.data(), matches.rows().size_bytes());
}

}  // namespace

void MatchRows::to_code_points(CodePointCursor& cursor, uint64_t bytes_before,
                               int64_t code_points_before) {
  for (auto& [start, end, pattern] : rows()) {
    start = code_points_before + cursor.at(start - bytes_before, pattern);
    end = code_points_before + cursor.at(end - bytes_before, pattern);
  }
}

void bind_matches(nb::module_& module) {
  static const PyType_Slot slots[] = {{Py_sq_length, reinterpret_cast<void*>(match_count)},
                                      {Py_sq_item, reinterpret_cast<void*>(match_at)},
                                      {Py_tp_iter, reinterpret_cast<void*>(PySeqIter_New)},
                                      {0, nullptr}};
  nb::class_<MatchRows>(module, "Matches", nb::type_slots(slots), nb::is_final(), nb::pooled(),
                        "Matches in order: (start, end, pattern) tuples, or an array of each.")
      .def_prop_ro("start", field_of<0>, "Where each match starts.")
      .def_prop_ro("end", field_of<1>, "Where each match ends.")
      .def_prop_ro("pattern", field_of<2>, "The index of each match's pattern.")
      .def("__repr__", describe_matches)
      .def("__getstate__", pickle_matches)
      .def("__setstate__", unpickle_matches);
}

}  // namespace manymatch::python
