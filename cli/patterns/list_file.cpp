#include "patterns/list_file.hpp"

#include "failure.hpp"
#include "input/input.hpp"
#include "patterns/encoding.hpp"

namespace manymatch::cli {

void read_list(const std::string& path, const Settings& settings, ListParser& parser) {
  parser.open(path);
  std::optional<Input> list;
  try {
    list.emplace(std::make_unique<File>(path), path, Decoding{settings.decompress, false});
    if (settings.encoding) {
      const std::string utf8 = read_as_utf8(*list, *settings.encoding);
      MemorySource converted(utf8);
      parser.add_list(converted, utf8.size());
    } else {
      parser.add_list(*list, list->plain_file() ? list->file()->size() : 0);
    }
  } catch (const Failure& failure) {
    // A fault in a list that was cut short is better explained by the cut.
    if (!list || !list->damage()) throw Failure(failure.located_in(path));
  }
  if (list->damage()) throw Failure(path + ": " + *list->damage());
}

}  // namespace manymatch::cli
