#include "output/palette.hpp"

#include <cstdlib>

#include "bytes.hpp"
#include "using_readers.hpp"

namespace manymatch::cli {

Palette Palette::from_environment() {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::string(value ? value : "");
  };
  const auto is_color = [](std::string_view value) {
    return value.find_first_not_of("0123456789;") == npos;
  };
  const std::string match = variable("GREP_COLOR");
  const std::string all = "mt=" + (!match.empty() && is_color(match) ? match : "01;31") +
                          ":fn=35:ln=32:bn=32:se=36:" + variable("GREP_COLORS");
  Palette palette;
  for (std::string_view rest = all; !rest.empty();) {
    std::string_view value = take_line(rest, ':');
    const std::string_view name = take_line(value, '=');
    if (!is_color(value)) break;
    if (name == "ms" || name == "mt") palette.selected_match = value;
    if (name == "mc" || name == "mt") palette.context_match = value;
    if (name == "sl") palette.selected_line = value;
    if (name == "cx") palette.context_line = value;
    if (name == "fn") palette.file_name = value;
    if (name == "ln") palette.line_number = value;
    if (name == "bn") palette.byte_offset = value;
    if (name == "se") palette.separator = value;
    if (name == "rv") palette.swaps_lines_when_inverted = true;
    if (name == "ne") palette.erases_to_line_end = false;
  }
  return palette;
}

}  // namespace manymatch::cli
