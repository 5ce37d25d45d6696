// The extension module manymatch._core, and the exceptions that it raises.
#include "failure.hpp"
#include "lists.hpp"
#include "manymatch/error.hpp"
#include "manymatch/system.hpp"
#include "matcher.hpp"
#include "matches.hpp"

namespace manymatch::python {
namespace {

PyObject* bad_index_error = nullptr;
PyObject* device_error = nullptr;
PyObject* input_error = nullptr;
PyObject* null_error = nullptr;

PyObject* define_exception(nb::module_& module, const std::string& name, PyObject* base,
                           const char* doc) {
  const nb::object type =
      checked(PyErr_NewExceptionWithDoc(("manymatch." + name).c_str(), doc, base, nullptr));
  module.attr(name.c_str()) = type;
  return type.inc_ref().ptr();
}

PyObject* exception_for(ErrorCode code) {
  if (code == ErrorCode::io) return PyExc_OSError;
  if (code == ErrorCode::bad_index) return bad_index_error;
  return code == ErrorCode::device ? device_error : PyExc_ValueError;
}

void set_error(PyObject* type, const std::exception& error) {
  // The message may hold a path, which need not be UTF-8.
  const nb::object message = nb::steal(PyUnicode_DecodeFSDefault(error.what()));
  if (message) PyErr_SetObject(type, message.ptr());
}

void translate_error(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    set_error(exception_for(error.code()), error);
  } catch (const readers::Failure& failure) {
    set_error(input_error, failure);
  } catch (const NullError& error) {
    PyErr_SetString(null_error, error.what());
  }
}

void bind_module(nb::module_& module) {
  module.attr("__version__") = version();
  bad_index_error = define_exception(
      module, "BadIndexError", PyExc_ValueError,
      "A saved index is truncated, altered, foreign or too new, or was overwritten while mapped.");
  device_error = define_exception(module, "DeviceError", PyExc_RuntimeError,
                                  "The GPU is missing or full, or cannot serve an option.");
  const nb::tuple input_bases =
      nb::make_tuple(nb::handle(PyExc_OSError), nb::handle(PyExc_ValueError));
  input_error = define_exception(module, "InputError", input_bases.ptr(),
                                 "A file or a list is unreadable, damaged or malformed.");
  const nb::tuple null_bases =
      nb::make_tuple(nb::handle(PyExc_TypeError), nb::handle(PyExc_ValueError));
  null_error = define_exception(module, "NullError", null_bases.ptr(),
                                "A pattern, a label or a needed replacement is null.");
  nb::register_exception_translator(translate_error);

  bind_matches(module);
  bind_list_file(module);
  bind_index(module);
  nb::class_<MatcherBase> matchers = bind_matcher(module);
  bind_text_scans(matchers);
  bind_device_matches(matchers);
  bind_batch_scans(matchers);
  bind_lazy_matches(module, matchers);
  bind_file_search(module, matchers);
  bind_short_texts(module, matchers);
  bind_stream(module, matchers);
}

}  // namespace
}  // namespace manymatch::python

NB_MODULE(_core, module) {
  // Objects that daemon threads hold at exit are not leaks.
  nanobind::set_leak_warnings(false);
  manymatch::python::bind_module(module);
}
