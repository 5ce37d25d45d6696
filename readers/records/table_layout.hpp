// Works out a table's separator and header from its first rows. The answers never depend on how
// much of the table has arrived: where they could, there is none yet. Failure is thrown if the
// separator is ambiguous.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/table_row.hpp"

namespace manymatch::readers {

// From 0, if the field can be a column's number. Digits that open with 0 are a name.
std::optional<size_t> column_number(std::string_view field);
// Ignores letter case, and white space at the ends.
bool names_column(std::string_view field, std::string_view title);

// For a table that starts here, and whose header has no known name.
std::optional<char> detect_separator(std::string_view text, bool at_end);

// Whether the digits are a title in the first rows, and none of those has that many cells.
std::optional<bool> digits_are_a_title(std::string_view text, bool at_end, TableDialect dialect,
                                       std::string_view digits);

// R writes no title above the names of the rows. If the rows that open the text are like that,
// below a header of this many titles, this gives their separator; else `no_separator`.
std::optional<char> separator_of_named_rows(std::string_view text, bool at_end,
                                            TableDialect dialect, size_t titles);

struct HeaderTrial {
  size_t row_size = 0;
  char separator = 0;
  std::vector<std::string> titles{};  // Empty unless the row has one of the names.
};

// Tries the row that opens the text as the header, under each separator if none is given.
std::optional<HeaderTrial> try_as_header(std::string_view text, bool at_end,
                                         std::optional<char> separator, bool has_quotes,
                                         const std::vector<std::string>& names);

}  // namespace manymatch::readers
