#include "lists.hpp"

#include <memory>
#include <utility>

#include "entries.hpp"
#include "failure.hpp"
#include "file_keywords.hpp"
#include "gil.hpp"
#include "lists/list_file.hpp"
#include "manymatch/index.hpp"

namespace manymatch::python {
namespace {

void make_list_file(ListFile* list, nb::handle name, nb::handle contents,
                    const nb::kwargs& keywords) {
  const auto keyword = [&](const char* key) { return keywords.get(key, nb::none()); };
  const readers::Format format = format_from(keyword("format"));
  ListFile made{std::string(bytes_of(name, {"the path"}).view),
                std::nullopt,
                is_true(keyword("binary")),
                {.encoding = encoding_from("encoding", keyword("encoding")),
                 .labels = is_true(keyword("labels")),
                 .verbatim = is_true(keyword("verbatim")),
                 .trim = is_true(keyword("trim")),
                 .may_be_sequences = readers::FormatOptions{.format = format}.holds_sequences(),
                 .list_column = optional_string("list_column", keyword("list_column")),
                 .label_column = optional_string("label_column", keyword("label_column")),
                 .separator = separator_from(keyword("separator"))}};
  if (!contents.is_none()) made.contents = bytes_of(contents, {"the list"}).view;
  new (list) ListFile(std::move(made));
}

}  // namespace

nb::tuple compile_list(const ListFile& list, const EntryDetails& details, CompileOptions options) {
  readers::ListSyntax syntax = list.syntax;
  syntax.adopt(options.rules());
  if (syntax.trims_entries() && syntax.allows_canonical()) options.canonical = true;
  readers::Notices notices;
  readers::ListParser parser(syntax, {}, notices);
  without_gil([&] {
    readers::read_list(
        list.name, parser,
        list.contents ? std::make_unique<readers::MemorySource>(*list.contents) : nullptr);
    parser.finish();
  });
  if (!parser.traits().empty_patterns.empty()) {
    throw readers::Failure(list.name + ": a pattern is empty; without verbatim it is dropped");
  }
  Entries entries = with_details({std::move(parser.patterns()), list.binary}, details);
  try {
    const Index index = without_gil([&] { return Index(std::move(entries.list), options); });
    parser.give_feed_notices(index);
    if (!syntax.verbatim) warn_of(notices);
    return nb::make_tuple(index, list.binary);
  } catch (const EntryError& error) {
    throw readers::Failure(parser.locate(error));
  }
}

void bind_list_file(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<ListFile>(module, "ListFile")
      .def("__init__", make_list_file, "name"_a, "contents"_a.none(), "keywords"_a);
}

}  // namespace manymatch::python
