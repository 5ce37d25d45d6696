// The first byte chooses the syntax and the encoding; the rest is the list.
#include <cstdlib>

#include "bytes.hpp"
#include "failure.hpp"
#include "input/text_encoding.hpp"
#include "lists/list_parser.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  using namespace manymatch::readers;
  if (size == 0) return 0;
  const auto flag = [&](int bit) { return (data[0] >> bit & 1) != 0; };
  ListSyntax syntax{.labels = flag(1),
                    .verbatim = flag(2),
                    .trim = flag(6),
                    .may_be_sequences = flag(7),
                    .rules = {.both_strands = flag(3), .hex = flag(0)}};
  if (flag(6) && flag(7)) syntax.list_column = flag(1) ? "a" : "2";
  std::string list(reinterpret_cast<const char*>(data + 1), size - 1);
  if (flag(4)) list = to_utf8(list, flag(5) ? "UTF-16" : "CP1252");

  MemorySource source(list);
  Notices notices;
  ListParser parser(syntax, {}, notices);
  parser.add_list(source, list.size());
  if (syntax.may_be_sequences) return 0;
  for (size_t index = 0; index < parser.patterns().size(); ++index) {
    const std::string_view pattern = parser.patterns()[index];
    if (holds(pattern, '\n') || list.find(pattern) == npos) std::abort();
  }
  return 0;
} catch (const manymatch::readers::Failure&) {
  return 0;
}
