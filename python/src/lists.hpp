// A list that is read as the command reads one. Matcher takes it in place of its patterns.
#pragma once

#include <optional>
#include <string>

#include "bytes.hpp"
#include "entries.hpp"
#include "lists/list_syntax.hpp"

namespace manymatch::python {

struct ListFile {
  std::string name;
  std::optional<std::string> contents;  // Without them, the name is a path.
  bool binary;                          // Whether its entries are given back as bytes.
  readers::ListSyntax syntax;
};

// As Index.compile.
nb::tuple compile_list(const ListFile& list, const EntryDetails& details, CompileOptions options);

void bind_list_file(nb::module_& module);

}  // namespace manymatch::python
