// Strs that need encoding, and the buffer protocol.
#include "bytes.hpp"

#include <memory>
#include <stdexcept>

#include "tensor.hpp"

namespace manymatch::python {
namespace {

// A lone surrogate gets three bytes like its neighbours, so it matches itself and counts as one.
constexpr const char* surrogate_handler = "surrogatepass";

// Python can keep a str's UTF-8 for as long as the str lives, which saves encoding it again but
// doubles its memory.
constexpr Py_ssize_t longest_cached_str = 4096;

std::string_view content_of(nb::handle bytes) {
  return {PyBytes_AsString(bytes.ptr()), static_cast<size_t>(PyBytes_Size(bytes.ptr()))};
}

// str's own method, which a subclass cannot change, reads a flag.
bool is_ascii_str(PyObject* str) {
  auto* type = reinterpret_cast<PyObject*>(&PyUnicode_Type);
  return checked(PyObject_CallMethod(type, "isascii", "O", str)).is(Py_True);
}

HeldBytes bytes_of_str(PyObject* str) {
  const Py_ssize_t length = PyUnicode_GetLength(str);
  if (length <= longest_cached_str || is_ascii_str(str)) {
    Py_ssize_t size = 0;
    if (const char* data = PyUnicode_AsUTF8AndSize(str, &size)) {
      return {{data, static_cast<size_t>(size)}, size == length ? Form::ascii : Form::utf8};
    }
    PyErr_Clear();
  }
  nb::object encoded = checked(PyUnicode_AsEncodedString(str, "utf-8", surrogate_handler));
  return {content_of(encoded), Form::utf8, std::move(encoded)};
}

// NumPy's numbers, and its arrays of objects or of UTF-32, have buffers too.
bool holds_data(const Py_buffer& buffer) {
  const std::string_view format = buffer.format;
  return buffer.ndim > 0 && !format.ends_with('O') && !format.ends_with('w');
}

[[noreturn]] void refuse_type(nb::handle object, ArgumentName argument) {
  nb::raise_type_error("%s must be a str or a buffer of bytes, not %s", argument.str().c_str(),
                       nb::inst_name(object).c_str());
}

}  // namespace

HeldBytes bytes_of_other(nb::handle object, ArgumentName argument) {
  PyObject* raw = object.ptr();
  if (PyBytes_Check(raw)) return {content_of(object), Form::binary};
  if (PyUnicode_Check(raw)) return bytes_of_str(raw);

  // While the view lives, the buffer cannot be resized or closed.
  nb::object view = nb::steal(PyMemoryView_FromObject(raw));
  if (!view) {
    nb::python_error refusal;
    if (is_tensor(object)) return bytes_of_tensor(object, argument);
    if (!refusal.matches(PyExc_TypeError)) throw std::move(refusal);
    refuse_type(object, argument);
  }
  Py_buffer buffer;
  if (PyObject_GetBuffer(view.ptr(), &buffer, PyBUF_FULL_RO) != 0) throw nb::python_error();
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> release(&buffer, PyBuffer_Release);
  if (!holds_data(buffer)) refuse_type(object, argument);
  if (!PyBuffer_IsContiguous(&buffer, 'C')) {
    throw std::invalid_argument(argument.str() + " is not contiguous in memory");
  }
  return {{static_cast<const char*>(buffer.buf), static_cast<size_t>(buffer.len)},
          Form::binary,
          std::move(view)};
}

// No such value equals itself. NaN and NaT answer False, and pandas' NA answers with itself.
bool is_missing(nb::handle object) {
  PyObject* raw = object.ptr();
  if (object.is_none()) return true;
  if (PySequence_Check(raw) != 0 || PyBool_Check(raw) || is_tensor(object)) return false;
  const nb::object differs = checked(PyObject_RichCompare(raw, raw, Py_NE));
  if (differs.is(object)) return !nb::hasattr(object, "dtype");  // NumPy's False does so too.
  return static_cast<bool>(nb::bool_(differs));
}

nb::object to_python(std::string_view bytes, Form form) {
  if (form == Form::null) return nb::none();
  if (form == Form::binary) return nb::bytes(bytes.data(), bytes.size());
  return checked(
      PyUnicode_DecodeUTF8(bytes.data(), static_cast<Py_ssize_t>(bytes.size()), surrogate_handler));
}

bool is_one_string(nb::handle object) {
  PyObject* raw = object.ptr();
  return PyUnicode_Check(raw) || PyBytes_Check(raw) || PyByteArray_Check(raw) ||
         PyMemoryView_Check(raw);
}

}  // namespace manymatch::python
