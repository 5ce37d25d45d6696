#include "records/table_layout.hpp"

#include <array>
#include <charconv>
#include <map>

#include "failure.hpp"
#include "utf8.hpp"

namespace manymatch::readers {
namespace {

constexpr std::string_view usual_separators = ",;\t";
constexpr size_t most_sampled_rows = 64;

[[noreturn]] void refuse_ambiguous_separator() {
  throw Failure("the table's separator is ambiguous; name it with --separator");
}

std::u32string lower_case(std::string_view text) {
  std::u32string lower;
  while (!text.empty()) {
    const auto [bytes, code_point] = first_character(text);
    lower += code_point < 0 ? ~static_cast<char32_t>(static_cast<uint8_t>(bytes[0]))
                            : static_cast<char32_t>(utf8proc_tolower(utf8proc_toupper(code_point)));
    text.remove_prefix(bytes.size());
  }
  return lower;
}

// How well one separator fits the rows that have been sampled.
class SeparatorFit {
 public:
  SeparatorFit(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  // False if the next row has not arrived.
  bool sample_row(bool at_end) {
    for (bool is_sampled = false; !is_sampled && !(rest_.empty() && at_end);) {
      bool has_stray_quote = false;
      const auto row = split_row(rest_, separator_, at_end, [&](size_t, const TableCell& cell) {
        has_stray_quote = has_stray_quote || (!cell.is_quoted && holds(cell.text, '"'));
      });
      if (!row) return false;
      const bool is_split = row->cells > 1 && row->fault.empty() && !rest_.starts_with("# ");
      is_sampled = is_split || !holds("#\r\n", rest_[0]);
      if (is_split && rows_ == 0) splits_first_row_ = true;
      rows_ += is_sampled;
      split_rows_ += is_split;
      if (is_split && !has_stray_quote) alike_rows_ = std::max(alike_rows_, ++widths_[row->cells]);
      rest_.remove_prefix(row->size);
    }
    return true;
  }

  char separator() const { return separator_; }
  bool is_perfect() const { return rows_ > 1 && alike_rows_ == rows_; }
  // One that few rows hold is part of their text.
  bool is_plausible() const { return splits_first_row_ || 2 * split_rows_ > rows_; }
  std::pair<size_t, size_t> score() const {
    return is_plausible() ? std::pair(alike_rows_, split_rows_) : std::pair<size_t, size_t>();
  }

 private:
  std::string_view rest_;
  char separator_;
  size_t rows_ = 0;
  size_t split_rows_ = 0;
  size_t alike_rows_ = 0;  // The most that have one number of cells.
  std::map<size_t, size_t> widths_;
  bool splits_first_row_ = false;
};

std::optional<HeaderTrial> try_separator(std::string_view text, bool at_end, TableDialect dialect,
                                         const std::vector<std::string>& names) {
  std::vector<std::string> titles;
  const auto row = split_row(text, dialect, at_end, [&](size_t, const TableCell& cell) {
    cell.append_to(titles.emplace_back());
  });
  if (!row) return std::nullopt;
  const auto is_field = [&](const std::string& title) {
    return std::ranges::any_of(names, [&](const auto& name) { return names_column(name, title); });
  };
  if (!row->fault.empty() || std::ranges::none_of(titles, is_field)) titles.clear();
  return HeaderTrial{row->size, titles.size() == 1 ? no_separator : dialect.separator,
                     std::move(titles)};
}

size_t comment_mark_size(std::string_view row) {
  return row.starts_with('#') ? std::min(row.find_first_not_of("# "), row.size()) : 0;
}

}  // namespace

std::optional<size_t> column_number(std::string_view field) {
  if (field.empty() || field[0] == '0' || field.find_first_not_of("0123456789") != npos)
    return std::nullopt;
  size_t number = npos;
  std::from_chars(field.data(), field.data() + field.size(), number);
  return number - 1;
}

bool names_column(std::string_view field, std::string_view title) {
  return lower_case(trimmed(field)) == lower_case(trimmed(title));
}

std::optional<char> detect_separator(std::string_view text, bool at_end) {
  std::vector<SeparatorFit> fits;
  for (const char separator : usual_separators) fits.emplace_back(text, separator);
  // It stops as soon as the rows allow, so as not to hold up a pipe.
  for (size_t rows = 0; rows < most_sampled_rows; ++rows) {
    for (SeparatorFit& fit : fits) {
      if (!fit.sample_row(at_end)) return std::nullopt;
    }
    if (std::ranges::count_if(fits, &SeparatorFit::is_perfect) == 1) break;
  }
  std::ranges::sort(fits, std::greater(), &SeparatorFit::score);
  if (!fits[0].is_plausible()) return no_separator;
  if (fits[0].score() == fits[1].score()) refuse_ambiguous_separator();
  return fits[0].separator();
}

std::optional<bool> digits_are_a_title(std::string_view text, bool at_end, TableDialect dialect,
                                       std::string_view digits) {
  bool is_title = false;
  for (size_t rows = 0; rows < most_sampled_rows && !(text.empty() && at_end); ++rows) {
    const auto row = split_row(text, dialect, at_end, [&](size_t, const TableCell& cell) {
      is_title = is_title || cell.text == digits;
    });
    if (!row) return std::nullopt;
    if (row->cells > column_number(digits)) return false;
    if (is_title && row->cells > 1) break;
    text.remove_prefix(row->size);
  }
  return is_title;
}

std::optional<char> separator_of_named_rows(std::string_view text, bool at_end,
                                            TableDialect dialect, size_t titles) {
  text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
  if (text.starts_with('#')) return no_separator;
  // One title shows no separator, and a comma outside quotes may then be part of the text.
  std::string_view candidates(&dialect.separator, 1);
  if (dialect.separator == no_separator)
    candidates = text.starts_with('"') ? usual_separators : "\t";
  for (const char candidate : candidates) {
    bool ends_empty = true;
    const auto row =
        split_row(text, {candidate, dialect.has_quotes}, at_end,
                  [&](size_t, const TableCell& cell) { ends_empty = cell.text.empty(); });
    if (!row) return std::nullopt;
    if (row->fault.empty() && row->cells == titles + 1 && !ends_empty) return candidate;
  }
  return no_separator;
}

std::optional<HeaderTrial> try_as_header(std::string_view text, bool at_end,
                                         std::optional<char> separator, bool has_quotes,
                                         const std::vector<std::string>& names) {
  const size_t mark = comment_mark_size(text);
  HeaderTrial best;
  size_t longest_row = 0;
  for (const char candidate : separator ? std::string_view(&*separator, 1) : usual_separators) {
    std::optional<HeaderTrial> trial =
        try_separator(text.substr(mark), at_end, {candidate, has_quotes}, names);
    if (trial) trial->row_size += mark;
    // A title may open with the mark, as in "#CHROM" or "# of hits".
    if (trial && trial->titles.empty() && mark > 0)
      trial = try_separator(text, at_end, {candidate, has_quotes}, names);
    if (!trial) return std::nullopt;
    longest_row = std::max(longest_row, trial->row_size);
    if (trial->titles.size() > 1 && best.titles.size() > 1) refuse_ambiguous_separator();
    if (trial->titles.size() > best.titles.size()) best = std::move(*trial);
  }
  if (best.titles.empty()) best.row_size = longest_row;
  return best;
}

}  // namespace manymatch::readers
