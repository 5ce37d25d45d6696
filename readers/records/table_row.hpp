// Splits one row of a table, with RFC 4180 quoting. A CSV library would not do here: rows are
// printed as they stand, split on several threads, and read on after a malformed one.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bytes.hpp"

namespace manymatch::readers {

// The separator of a table that has one column.
inline constexpr char no_separator = '\n';
// Without a limit, a stray quote could swallow a whole file.
inline constexpr size_t longest_quoted_cell = size_t{64} << 20;

struct TableDialect {
  // NOLINTNEXTLINE(*-explicit-constructor)
  TableDialect(char separator, bool has_quotes = true)
      : separator(separator), has_quotes(has_quotes) {}

  char separator;
  bool has_quotes;  // If not, a quote is text like any other.
};

struct TableCell {
  std::string_view text;  // Without the quotes or the spaces around it.
  bool is_quoted;

  void append_to(std::string& out) const {
    std::string_view rest = text;
    for (size_t quote = 0; is_quoted && (quote = rest.find('"')) != npos;) {
      out += rest.substr(0, quote + 1);
      rest.remove_prefix(quote + 2);
    }
    out += rest;
  }
};

struct TableRow {
  size_t size = 0;  // With its line end.
  size_t cells = 0;
  std::string_view fault{};
};

// The offset past the first LF, CRLF or CR at or after `from`. Nothing if that takes more text.
inline std::optional<size_t> row_end(std::string_view text, size_t from, bool at_end) {
  while (from < text.size() && text[from] != '\n' && text[from] != '\r') ++from;
  const std::string_view ending = text.substr(from, 2);
  if (ending.empty() || ending == "\r") return at_end ? std::optional(text.size()) : std::nullopt;
  return from + (ending == "\r\n" ? 2 : 1);
}

// Spreadsheets pad cells with no-break spaces too.
inline std::string_view without_spaces(std::string_view cell) {
  constexpr std::string_view no_break = "\xC2\xA0";
  while (cell.starts_with(' ') || cell.starts_with(no_break))
    cell.remove_prefix(cell.front() == ' ' ? 1 : no_break.size());
  while (cell.ends_with(' ') || cell.ends_with(no_break))
    cell.remove_suffix(cell.back() == ' ' ? 1 : no_break.size());
  return cell;
}

inline size_t closing_quote(std::string_view text, size_t opening) {
  size_t quote = text.find('"', opening + 1);
  while (quote != npos && text.substr(quote + 1).starts_with('"'))
    quote = text.find('"', quote + 2);
  return quote;
}

// Calls `take_cell(column, cell)` along the row that opens the text. Nothing if the row may go on
// past the text. A malformed row ends with the line on which the faulty quote opened.
std::optional<TableRow> split_row(std::string_view text, TableDialect dialect, bool at_end,
                                  const auto& take_cell) {
  const char separator = dialect.separator;
  const auto ends_cell = [&](size_t at) {
    return at == text.size() || text[at] == separator || text[at] == '\n' || text[at] == '\r';
  };
  const auto after_spaces = [&](size_t at) {
    while (!ends_cell(at) && text[at] == ' ') ++at;
    return at;
  };
  TableRow row;
  size_t at = 0;
  for (;; ++at) {
    const size_t opening = after_spaces(at);
    if (dialect.has_quotes && text.substr(opening).starts_with('"')) {
      // Two quotes, and the byte that shows that the second is not doubled.
      const size_t reach = opening + longest_quoted_cell + 3;
      const size_t closing = closing_quote(text.substr(0, reach), opening);
      at = closing == npos ? text.size() : after_spaces(closing + 1);
      if (at == text.size() && !at_end && (closing != npos || at < reach)) return std::nullopt;
      if (closing == npos ? text.size() >= reach : closing + 1 == reach) {
        row.fault = "a quoted cell is longer than the limit of 64 MiB, or its quote is not closed";
      } else if (closing == npos || !ends_cell(at)) {
        row.fault = closing == npos ? "a quote is not closed" : "text follows a closing quote";
      }
      if (!row.fault.empty()) {
        at = opening;
        break;
      }
      take_cell(row.cells++, TableCell{text.substr(opening + 1, closing - opening - 1), true});
    } else {
      at = opening;
      while (!ends_cell(at)) ++at;
      take_cell(row.cells++, TableCell{without_spaces(text.substr(opening, at - opening)), false});
    }
    if (at == text.size() || text[at] == '\n' || text[at] == '\r') break;
  }
  const std::optional<size_t> end = row_end(text, at, at_end);
  if (!end) return std::nullopt;
  row.size = *end;
  return row;
}

}  // namespace manymatch::readers
