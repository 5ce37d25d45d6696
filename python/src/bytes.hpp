// Python objects seen as bytes, and bytes made into Python objects.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace manymatch::python {

namespace nb = nanobind;

// What some bytes stand for.
enum class Form : uint8_t {
  null,    // A missing row.
  binary,  // Offsets count bytes.
  ascii,   // Text in which bytes and code points are the same.
  utf8,    // Text; offsets count code points.
  gpu,     // Binary, in a GPU's memory.
};

inline bool is_text(Form form) { return form == Form::ascii || form == Form::utf8; }

// Names an argument in an error's message: "the text", "row 3".
struct ArgumentName {
  const char* noun;
  int64_t number = -1;
  bool may_be_on_gpu = false;

  std::string str() const { return number < 0 ? noun : noun + (" " + std::to_string(number)); }
};

// A null stands where a string must.
struct NullError : std::invalid_argument {
  explicit NullError(ArgumentName argument) : std::invalid_argument(argument.str() + " is null") {}
};

struct HeldBytes {
  std::string_view view;
  Form form;
  nb::object owner{};  // Set if the view lies in something other than the given object.
};

HeldBytes bytes_of_other(nb::handle object, ArgumentName argument);

// Takes a str, or a contiguous buffer or tensor. Only a str that is not ASCII is copied, as UTF-8.
inline HeldBytes bytes_of(nb::handle object, ArgumentName argument) {
#ifndef Py_LIMITED_API  // The stable ABI hides how a str is stored.
  PyObject* raw = object.ptr();
  if (PyUnicode_CheckExact(raw) && PyUnicode_IS_COMPACT_ASCII(raw)) {
    return {{static_cast<const char*>(PyUnicode_DATA(raw)),
             static_cast<size_t>(PyUnicode_GET_LENGTH(raw))},
            Form::ascii};
  }
#endif
  return bytes_of_other(object, argument);
}

// Whether it is None, or what data frames have for a missing value: NaN, NA or NaT.
bool is_missing(nb::handle object);

inline HeldBytes bytes_or_null(nb::handle object, ArgumentName argument) {
  if (!PyUnicode_Check(object.ptr()) && is_missing(object)) return {"", Form::null};
  return bytes_of(object, argument);
}

// A str, bytes, or None.
nb::object to_python(std::string_view bytes, Form form);

// True for one string, which would iterate as characters where a list of strings is expected.
bool is_one_string(nb::handle object);

// Takes over what a call of Python's C API returned, or throws what it raised.
inline nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

}  // namespace manymatch::python
