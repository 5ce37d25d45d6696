#include "records/table.hpp"

#include "records/long_records.hpp"
#include "records/table_row.hpp"
#include "utf8.hpp"

namespace manymatch::readers {
namespace {

// Opens the header of one of Zeek's logs, as a cell of its own.
constexpr std::string_view zeek_mark = "#fields\t";

// A row of one empty cell would be a blank line.
bool needs_quotes(std::string_view text, TableDialect dialect, bool is_alone) {
  if (holds(text, dialect.separator) || text.find_first_of("\r\n") != npos) return true;
  if (!dialect.has_quotes) return false;
  return holds(text, '"') || without_spaces(text) != text ||
         (is_alone && (text.empty() || text.find_first_of(",;\t") != npos));
}

void append_doubling_quotes(std::string& out, std::string_view text) {
  for (const char byte : text) out.append(byte == '"' ? 2 : 1, byte);
}

// Most readers see a quote only at the very start of a cell.
std::string_view with_padding(std::string_view cell, std::string_view row, char separator) {
  const size_t start = cell.data() - row.data();
  const size_t end = row.find_first_of(std::string{separator, '\r', '\n'}, start + cell.size());
  return row.substr(0, end).substr(line_start(row, start, separator));
}

class TableFields final : public Fields {
 public:
  std::string_view extract(const Record& record, FieldTexts& into) const override {
    const auto& columns = record.layout->columns;
    if (record.is_header && !columns.empty()) return {};
    const size_t cells = for_each_wanted(record, [&](size_t column, const TableCell& cell) {
      cell.append_to(into.texts.bytes);
      into.end_text(column);
    });
    for (size_t field = 0; field < columns.size(); ++field) {
      into.missing[field] += columns[field].empty() || columns[field][0] >= cells;
    }
    return {};
  }

  std::string name(const Record& record, const FieldTexts& from, size_t text) const override {
    const TableLayout& layout = *record.layout;
    const size_t column = from.places[text] + (record.is_header && layout.lacks_first_title);
    const std::string_view title =
        column < layout.titles.size() ? trimmed(layout.titles[column]) : "";
    return title.empty() ? std::to_string(column + 1) : std::string(title);
  }

  void rewrite(const Record& record, NewTexts texts, Splicer& out) const override {
    const TableDialect dialect = record.layout->dialect();
    size_t next = 0;
    for_each_wanted(record, [&](size_t /*column*/, const TableCell& cell) {
      const std::optional<std::string>& text = texts[next++];
      if (!text) return;
      if (cell.is_quoted) return append_doubling_quotes(out.skip(cell.text), *text);
      const std::string_view padded = with_padding(cell.text, record.body, dialect.separator);
      const bool is_alone = padded.size() == without_trailing(record.body, "\r\n").size();
      if (!needs_quotes(*text, dialect, is_alone)) {
        out.skip(cell.text) += *text;
      } else if (dialect.has_quotes) {
        std::string& written = out.skip(padded) += '"';
        append_doubling_quotes(written, *text);
        written += '"';
      } else {
        throw Failure("a table without quotes cannot hold the replacement");
      }
    });
  }

 private:
  // Returns the number of all the row's cells.
  static size_t for_each_wanted(const Record& record, const auto& take_cell) {
    const TableLayout& layout = *record.layout;
    size_t cells = 0;
    split_row(record.body, layout.dialect(), true, [&](size_t column, const TableCell& cell) {
      ++cells;
      const auto has_it = [&](const auto& of_field) {
        return std::ranges::binary_search(of_field, column);
      };
      if (layout.columns.empty() || std::ranges::any_of(layout.columns, has_it))
        take_cell(column, cell);
    });
    return cells;
  }
};

std::optional<HeaderTrial> split_titles(std::string_view text, TableDialect dialect, bool at_end) {
  HeaderTrial header{.separator = dialect.separator};
  const auto row = split_row(text, dialect, at_end, [&](size_t, const TableCell& cell) {
    cell.append_to(header.titles.emplace_back());
  });
  if (!row) return std::nullopt;
  header.row_size = row->size;
  return header;
}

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
  if (chunk.is_last && lacks_header()) options_.report_no_header();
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

  if (opening == "#" && options_.has_header && (!names_.empty() || options_.fields.empty())) {
    const std::optional<size_t> end = row_end(text, 0, at_end);
    if (end && text.starts_with(zeek_mark)) return take_zeek_header(text, at_end, chunk);
    // Zeek escapes a '#' that opens a row's own text.
    if (!end || is_zeek_log_) return end;
  }
  const bool is_laid_out = !layouts_.empty();
  if (!is_laid_out && !names_.empty()) return seek_named_header(text, at_end, chunk);
  if (options_.skips_comments && opening == "#") {
    const std::optional<size_t> end = row_end(text, 0, at_end);
    if (!end || !is_laid_out || is_comment(text.substr(0, *end))) return end;
  }
  return is_laid_out ? take_row(text, at_end, chunk) : lay_out_unnamed(text, at_end, chunk);
}

std::optional<size_t> TableReader::take_row(std::string_view text, bool at_end, Chunk& chunk) {
  const bool is_tab_separated = layout().separator == '\t';
  bool may_join_rows = false;
  const auto row = split_row(text, layout().dialect(), at_end, [&](size_t, const TableCell& cell) {
    may_join_rows |= cell.is_quoted && is_tab_separated && holds(cell.text, '\t') &&
                     cell.text.find_first_of("\r\n") != npos;
  });
  if (!row) return std::nullopt;
  if (may_join_rows) options_.report_joined_rows();
  // A stray separator in the first row must not shift the columns of all the others.
  const bool fits_header = layout().lacks_first_title && row->cells == unshifted_->titles.size();
  const std::string_view whole = text.substr(0, row->size);
  chunk.records.push_back({.name = {},
                           .body = whole,
                           .whole = whole,
                           .number = ++records_,
                           .line = lines_ + 1,
                           .fault = explain(row->fault),
                           .layout = fits_header ? unshifted_ : &layout()});
  return row->size;
}

// Logs that are joined end to end each have a header, and columns of their own.
std::optional<size_t> TableReader::take_zeek_header(std::string_view text, bool at_end,
                                                    Chunk& chunk) {
  auto header = split_titles(text.substr(zeek_mark.size()), {'\t', false}, at_end);
  if (!header) return std::nullopt;
  is_zeek_log_ = true;
  add_layout({.separator = '\t', .has_quotes = false, .titles = std::move(header->titles)});
  const size_t size = zeek_mark.size() + header->row_size;
  add_header(text.substr(0, size), zeek_mark.size(), chunk);
  return size;
}

std::optional<size_t> TableReader::seek_named_header(std::string_view text, bool at_end,
                                                     Chunk& chunk) {
  auto trial = try_as_header(text, at_end, options_.separator, options_.has_quotes, names_);
  if (!trial) return std::nullopt;
  if (trial->titles.empty()) {
    has_skipped_rows_ = true;
    return trial->row_size;
  }
  trial->separator = options_.separator.value_or(trial->separator);
  return take_header(text, at_end, std::move(*trial), chunk);
}

std::optional<size_t> TableReader::lay_out_unnamed(std::string_view text, bool at_end,
                                                   Chunk& chunk) {
  if (!options_.separator) options_.separator = detect_separator(text, at_end);
  if (!options_.separator) return std::nullopt;
  const TableDialect dialect(*options_.separator, options_.has_quotes);
  if (options_.has_header && options_.fields.empty()) {
    std::optional<HeaderTrial> header = split_titles(text, dialect, at_end);
    return header ? take_header(text, at_end, std::move(*header), chunk) : std::nullopt;
  }
  std::vector<std::string> names;
  for (const std::string& digits : options_.fields) {
    const std::optional<bool> is_title =
        options_.has_header ? digits_are_a_title(text, at_end, dialect, digits) : false;
    if (!is_title) return std::nullopt;
    if (*is_title) names.push_back(digits);
  }
  names_ = std::move(names);
  if (names_.empty()) add_layout({dialect.separator, dialect.has_quotes});
  return 0;
}

std::optional<size_t> TableReader::take_header(std::string_view text, bool at_end,
                                               HeaderTrial header, Chunk& chunk) {
  const std::optional<char> of_named_rows =
      separator_of_named_rows(text.substr(header.row_size), at_end,
                              {header.separator, options_.has_quotes}, header.titles.size());
  if (!of_named_rows) return std::nullopt;
  const bool lacks_first_title = *of_named_rows != no_separator;
  if (lacks_first_title) {
    add_layout({header.separator, options_.has_quotes, false, header.titles});
    unshifted_ = &layout();
    header.titles.emplace(header.titles.begin());
  }
  add_layout({lacks_first_title ? *of_named_rows : header.separator, options_.has_quotes,
              lacks_first_title, std::move(header.titles)});
  add_header(text.substr(0, header.row_size), 0, chunk);
  return header.row_size;
}

void TableReader::add_layout(TableLayout layout) {
  const std::vector<std::string>& titles = layout.titles;
  for (const std::string& field : options_.fields) {
    std::vector<size_t>& columns = layout.columns.emplace_back();
    const std::optional<size_t> number = column_number(field);
    if (!number || *number >= titles.size()) {
      for (size_t column = 0; column < titles.size(); ++column) {
        if (names_column(field, titles[column])) columns.push_back(column);
      }
    }
    if (number && columns.empty()) columns.push_back(*number);
  }
  if (layouts_.empty() || layout != layouts_.back()) layouts_.push_back(std::move(layout));
}

void TableReader::add_header(std::string_view row, size_t mark_size, Chunk& chunk) {
  if (!options_.gives_headers) return;
  Record& header = chunk.records.emplace_back(Record{.name = {},
                                                     .body = row.substr(mark_size),
                                                     .whole = row,
                                                     .line = lines_ + 1,
                                                     .is_header = true,
                                                     .layout = &layout()});
  if (!options_.fields.empty()) return;
  const auto split = split_row(header.body, layout().dialect(), true, [](size_t, TableCell) {});
  if (split) header.fault = explain(split->fault);
}

// Most programs that write tabs never quote.
std::string_view TableReader::explain(std::string_view fault) {
  if (fault.empty() || layout().separator != '\t') return fault;
  return *explained_faults_.insert(std::string(fault) + "; if quotes are text, use --format tsv")
              .first;
}

bool is_comment(std::string_view line) {
  line.remove_prefix(line.find('#'));
  const size_t after_marks = line.find_first_not_of('#');
  return after_marks == npos || holds(" \r\n", line[after_marks]);
}

std::unique_ptr<Fields> make_table_fields() { return std::make_unique<TableFields>(); }

}  // namespace manymatch::readers
