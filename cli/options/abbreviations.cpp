#include "options/abbreviations.hpp"

#include <algorithm>

#include "bytes.hpp"

namespace manymatch::cli {
namespace {

constexpr std::string_view names_in_grep =
    "after-context basic-regexp before-context binary binary-files byte-offset color colour "
    "context count dereference-recursive devices directories exclude exclude-dir exclude-from "
    "extended-regexp file files-with-matches files-without-match fixed-regexp fixed-strings "
    "group-separator help ignore-case include initial-tab invert-match label line-buffered "
    "line-number line-regexp max-count no-filename no-group-separator no-ignore-case "
    "no-messages null null-data only-matching perl-regexp quiet recursive regexp silent text "
    "unix-byte-offsets version with-filename word-regexp ";

const Option* option_named(std::string_view name) {
  const auto found = std::ranges::find_if(
      option_table(), [&](const Option& option) { return option.name && option.name == name; });
  return found == option_table().end() ? nullptr : &*found;
}

}  // namespace

const Option* meaning_in_grep(std::string_view prefix) {
  if (const Option* const exact = option_named(prefix)) return exact;
  const Option* meaning = nullptr;
  for (std::string_view names = names_in_grep; !names.empty();) {
    const std::string_view name = take_line(names, ' ');
    if (!name.starts_with(prefix)) continue;
    const Option* const option = option_named(name);
    // Two spellings of one option, such as --color and --colour, do the same.
    if (meaning && meaning->apply != option->apply) return nullptr;
    meaning = option;
  }
  return meaning;
}

}  // namespace manymatch::cli
