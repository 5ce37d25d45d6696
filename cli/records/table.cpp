#include "records/table.hpp"

#include "records/long_records.hpp"
#include "records/table_row.hpp"
#include "utf8.hpp"

namespace manymatch::cli {
namespace {

// Among a table's rows, "# some words" is a comment, but "#word" is a hashtag or a colour.
bool is_comment(std::string_view line) {
  line.remove_prefix(line.find('#'));
  const size_t after_marks = line.find_first_not_of('#');
  return after_marks == npos || holds(" \r\n", line[after_marks]);
}

class TableFields final : public Fields {
 public:
  explicit TableFields(const TableLayout& layout) : layout_(layout) {}

  std::string_view extract(const Record& record, FieldTexts& into) const override {
    size_t cells = 0;
    split_row(record.body, layout_.separator, true, [&](size_t column, const TableCell& cell) {
      ++cells;
      if (!is_wanted(column)) return;
      cell.append_to(into.texts.bytes);
      into.keeps_names ? into.end_text(title(column)) : into.end_text();
    });
    for (size_t field = 0; field < layout_.columns.size(); ++field) {
      into.missing[field] += layout_.columns[field].empty() || layout_.columns[field][0] >= cells;
    }
    return {};
  }

  std::string_view header() const override { return layout_.header; }

 private:
  bool is_wanted(size_t column) const {
    return layout_.columns.empty() ||
           std::ranges::any_of(layout_.columns, [&](const auto& columns) {
             return std::ranges::binary_search(columns, column);
           });
  }

  std::string title(size_t column) const {
    const std::string_view title =
        column < layout_.titles.size() ? trimmed(layout_.titles[column]) : "";
    return title.empty() ? std::to_string(column + 1) : std::string(title);
  }

  const TableLayout& layout_;
};

}  // namespace

TableReader::TableReader(ByteSource& source, size_t chunk_size, TableOptions options)
    : cutter_(source, chunk_size), options_(std::move(options)) {
  for (const std::string& field : options_.fields) {
    if (!column_number(field)) names_.push_back(field);
  }
}

void TableReader::next(Chunk& chunk) {
  chunk.records.clear();
  cut_records(cutter_, chunk, [&](std::string_view text, bool at_end) -> size_t {
    std::string_view rest = text;
    while (!without_byte_order_mark(rest).empty()) {
      const std::string_view row = without_byte_order_mark(rest);
      const std::optional<size_t> size = take(row, at_end, chunk);
      if (!size) break;
      lines_ += count_byte(row.substr(0, *size), '\n') + row.substr(0, *size).ends_with('\r');
      rest = row.substr(*size);
    }
    return rest.data() - text.data();
  });
  if (chunk.is_last && !is_laid_out_ && has_skipped_rows_) options_.report_no_header();
}

std::optional<size_t> TableReader::take(std::string_view text, bool at_end, Chunk& chunk) {
  const std::string_view opening =
      text.substr(std::min(text.find_first_not_of(' '), text.size()), 1);
  const bool is_blank = opening.empty() || opening == "\n" || opening == "\r";
  if (is_blank) return row_end(text, 0, at_end);

  // Excel reads this line as the choice of a separator.
  constexpr std::string_view hint = "sep=";
  if (lines_ == 0 && text.starts_with(hint)) {
    const std::optional<size_t> end = row_end(text, 0, at_end);
    if (!end) return std::nullopt;
    if (without_trailing(text.substr(0, *end), "\r\n").size() == hint.size() + 1) {
      options_.separator = options_.separator.value_or(text[hint.size()]);
      return end;
    }
  }

  if (!is_laid_out_ && !names_.empty()) return seek_named_header(text, at_end);
  if (options_.skips_comments && opening == "#") {
    const std::optional<size_t> end = row_end(text, 0, at_end);
    if (!end || !is_laid_out_ || is_comment(text.substr(0, *end))) return end;
  }
  if (!is_laid_out_) return lay_out_unnamed(text, at_end);

  const auto row = split_row(text, layout_.separator, at_end, [](size_t, const TableCell&) {});
  if (!row) return std::nullopt;
  const std::string_view whole = text.substr(0, row->size);
  chunk.records.push_back({.name = {},
                           .body = whole,
                           .whole = whole,
                           .number = ++records_,
                           .line = lines_ + 1,
                           .fault = row->fault});
  return row->size;
}

std::optional<size_t> TableReader::seek_named_header(std::string_view text, bool at_end) {
  std::optional<HeaderTrial> trial = try_as_header(text, at_end, options_.separator, names_);
  if (!trial) return std::nullopt;
  const size_t size = trial->row_size;
  if (trial->titles.empty()) {
    has_skipped_rows_ = true;
    return size;
  }
  trial->separator = options_.separator.value_or(trial->separator);
  return take_header(text, at_end, std::move(*trial)) ? std::optional(size) : std::nullopt;
}

std::optional<size_t> TableReader::lay_out_unnamed(std::string_view text, bool at_end) {
  if (!options_.separator) options_.separator = detect_separator(text, at_end);
  if (!options_.separator) return std::nullopt;
  layout_.separator = *options_.separator;
  if (options_.fields.empty()) {
    HeaderTrial header{.separator = layout_.separator};
    const auto row = split_row(text, layout_.separator, at_end, [&](size_t, const TableCell& cell) {
      cell.append_to(header.titles.emplace_back());
    });
    if (!row) return std::nullopt;
    header.row_size = row->size;
    return take_header(text, at_end, std::move(header)) ? std::optional(row->size) : std::nullopt;
  }
  std::vector<std::string> names;
  for (const std::string& digits : options_.fields) {
    const std::optional<bool> is_title =
        digits_are_a_title(text, at_end, layout_.separator, digits);
    if (!is_title) return std::nullopt;
    if (*is_title) names.push_back(digits);
  }
  names_ = std::move(names);
  if (names_.empty()) find_columns();
  return 0;
}

bool TableReader::take_header(std::string_view text, bool at_end, HeaderTrial header) {
  const std::optional<char> of_named_rows = separator_of_named_rows(
      text.substr(header.row_size), at_end, header.separator, header.titles.size());
  if (!of_named_rows) return false;
  const bool lacks_first_title = *of_named_rows != no_separator;
  layout_.separator = lacks_first_title ? *of_named_rows : header.separator;
  layout_.header = text.substr(0, header.row_size);
  layout_.titles = std::move(header.titles);
  if (lacks_first_title) layout_.titles.emplace(layout_.titles.begin());
  find_columns();
  return true;
}

void TableReader::find_columns() {
  const std::vector<std::string>& titles = layout_.titles;
  for (const std::string& field : options_.fields) {
    std::vector<size_t>& columns = layout_.columns.emplace_back();
    const std::optional<size_t> number = column_number(field);
    if (!number || *number >= titles.size()) {
      for (size_t column = 0; column < titles.size(); ++column) {
        if (names_column(field, titles[column])) columns.push_back(column);
      }
    }
    if (number && columns.empty()) columns.push_back(*number);
  }
  is_laid_out_ = true;
}

std::unique_ptr<Fields> make_table_fields(const TableLayout& layout) {
  return std::make_unique<TableFields>(layout);
}

}  // namespace manymatch::cli
