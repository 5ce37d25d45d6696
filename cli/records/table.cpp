#include "records/table.hpp"

#include "records/long_records.hpp"
#include "records/table_layout.hpp"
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

  const auto is_name = [](const std::string& field) { return !column_number(field); };
  if (!is_laid_out_ && std::ranges::any_of(options_.fields, is_name)) {
    return seek_named_header(text, at_end);
  }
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
  std::optional<HeaderTrial> trial =
      try_as_header(text, at_end, options_.separator, options_.fields);
  if (!trial) return std::nullopt;
  if (trial->titles.empty()) {
    has_skipped_rows_ = true;
  } else {
    layout_.separator = options_.separator.value_or(trial->separator);
    layout_.header = text.substr(0, trial->row_size);
    layout_.titles = std::move(trial->titles);
    find_columns();
  }
  return trial->row_size;
}

std::optional<size_t> TableReader::lay_out_unnamed(std::string_view text, bool at_end) {
  if (!options_.separator) options_.separator = detect_separator(text, at_end);
  if (!options_.separator) return std::nullopt;
  layout_.separator = *options_.separator;
  if (options_.fields.empty()) {
    layout_.titles.clear();
    const auto row = split_row(text, layout_.separator, at_end, [&](size_t, const TableCell& cell) {
      cell.append_to(layout_.titles.emplace_back());
    });
    if (!row) return std::nullopt;
    layout_.header = text.substr(0, row->size);
  }
  find_columns();
  return layout_.header.size();
}

void TableReader::find_columns() {
  for (const std::string& field : options_.fields) {
    std::vector<size_t>& columns = layout_.columns.emplace_back();
    if (const std::optional<size_t> number = column_number(field)) columns.push_back(*number);
    for (size_t column = 0; column < layout_.titles.size(); ++column) {
      if (names_column(field, layout_.titles[column])) columns.push_back(column);
    }
  }
  is_laid_out_ = true;
}

std::unique_ptr<Fields> make_table_fields(const TableLayout& layout) {
  return std::make_unique<TableFields>(layout);
}

}  // namespace manymatch::cli
