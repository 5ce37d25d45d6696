// What reading lists and reading inputs share: their keywords, and notices as warnings.
#pragma once

#include <optional>
#include <string>

#include "input/text_encoding.hpp"
#include "keywords.hpp"
#include "notices.hpp"
#include "records/format_options.hpp"

namespace manymatch::python {

inline readers::Format format_from(nb::handle given) {
  return given.is_none() ? readers::Format::text : named("format", given, readers::format_names);
}

inline std::optional<std::string> optional_string(const char* option, nb::handle given) {
  if (given.is_none()) return std::nullopt;
  return std::string(string_from(option, given));
}

inline std::optional<std::string> encoding_from(const char* option, nb::handle given) {
  std::optional<std::string> name = optional_string(option, given);
  if (name) readers::make_text_codec(*name);
  return name;
}

inline std::optional<char> separator_from(nb::handle given) {
  if (given.is_none()) return std::nullopt;
  return readers::cell_separator_named(string_from("separator", given));
}

inline void warn_of(readers::Notices& notices) {
  constexpr int callers_frame = 2;
  for (const std::string& notice : notices.take()) {
    if (PyErr_WarnFormat(PyExc_UserWarning, callers_frame, "%s", notice.c_str()) != 0) {
      throw nb::python_error();
    }
  }
}

}  // namespace manymatch::python
