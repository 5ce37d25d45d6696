#include "search/empty_pattern.hpp"

#include "bytes.hpp"
#include "manymatch/words.hpp"
#include "using_readers.hpp"

namespace manymatch::cli {

bool holds_empty_match(std::string_view line, bool opens_input, const ScanOptions& options) {
  if (options.boundary == Boundary::none) return true;
  if (options.boundary == Boundary::word) return has_place_outside_words(line, options.words);
  if (opens_input && options.lines.ignore_byte_order_mark) line = without_byte_order_mark(line);
  return line.empty() || (options.lines.ignore_carriage_return && line == "\r");
}

}  // namespace manymatch::cli
