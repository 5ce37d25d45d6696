#include "lists/list_file.hpp"

#include "failure.hpp"
#include "input/signatures.hpp"

namespace manymatch::readers {
namespace {

// Each line of such a file would be a pattern that never matches.
void refuse_other_files(std::string_view head) {
  const Packaging packaging = packaging_of(head);
  if (packaging == Packaging::zip || head.starts_with("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")) {
    throw Failure(
        "a zip or a workbook is not a list; unpack it, or save it as CSV and use --list-column");
  }
  if (packaging != Packaging::none) throw Failure("a packed file is not a list; unpack it");
  if (head.starts_with("\x89MMI\r\n\x1A\n")) throw Failure("an index is not a list; use --load");
}

}  // namespace

void read_list(const std::string& path, ListParser& parser, std::unique_ptr<ByteSource> contents) {
  const ListSyntax& syntax = parser.syntax();
  parser.open(path);
  std::optional<Input> list;
  try {
    list.emplace(contents ? std::move(contents) : std::make_unique<File>(path), path,
                 syntax.decompress);
    const bool tidy = !syntax.verbatim;
    if (tidy) refuse_other_files(list->head([](std::string_view) { return true; }));
    list->convert_text({tidy, syntax.encoding});
    parser.add_list(*list, list->plain_file() ? list->file()->size() : 0);
  } catch (const Failure& failure) {
    // A fault in a list that was cut short is better explained by the cut.
    if (!list || !list->damage()) throw Failure(failure.located_in(path));
  }
  if (list->damage()) throw Failure(path + ": " + *list->damage());
}

}  // namespace manymatch::readers
