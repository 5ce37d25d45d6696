// Tables that are separated by commas, semicolons or tabs. A record is a row, and its texts are
// its cells.
#pragma once

#include <deque>
#include <optional>
#include <set>

#include "input/cutter.hpp"
#include "input/record_reader.hpp"
#include "records/fields.hpp"
#include "records/table_layout.hpp"

namespace manymatch::readers {

// Among a table's rows, "# some words" is a comment, but "#word" is a hashtag or a colour.
bool is_comment(std::string_view line);

struct TableOptions {
  std::vector<std::string> fields;  // Columns' names, or numbers from 1. None stands for all.
  std::optional<char> separator{};
  // Called at the end of a table that has rows, but none with the name of a field.
  std::function<void()> report_no_header = [] {};
  bool skips_comments = false;
  bool has_quotes = true;
  bool has_header = true;      // If not, every field is a column's number.
  bool gives_headers = false;  // As records.
  // Called for a tab-separated row whose quotes may have joined several rows.
  std::function<void()> report_joined_rows = [] {};
};

// What a header says about the rows below it.
struct TableLayout {
  char separator = ',';
  bool has_quotes = true;
  bool lacks_first_title = false;
  std::vector<std::string> titles{};
  // Of each field, in order: none, one, or several of one title.
  std::vector<std::vector<size_t>> columns{};

  TableDialect dialect() const { return {separator, has_quotes}; }
  friend bool operator==(const TableLayout&, const TableLayout&) = default;
};

class TableReader final : public RecordReader {
 public:
  TableReader(ByteSource& source, size_t chunk_size, TableOptions options);

  void next(Chunk& chunk) override;

  // The latest, once a record has been read.
  const TableLayout& layout() const { return layouts_.back(); }
  // Whether it has had rows, but none with the name of a field.
  bool lacks_header() const { return layouts_.empty() && has_skipped_rows_; }

 private:
  // These return how much of the text they have dealt with, or nothing if they need more.
  std::optional<size_t> take(std::string_view text, bool at_end, Chunk& chunk);
  std::optional<size_t> take_row(std::string_view text, bool at_end, Chunk& chunk);
  std::optional<size_t> take_zeek_header(std::string_view text, bool at_end, Chunk& chunk);
  std::optional<size_t> seek_named_header(std::string_view text, bool at_end, Chunk& chunk);
  std::optional<size_t> lay_out_unnamed(std::string_view text, bool at_end, Chunk& chunk);
  std::optional<size_t> take_header(std::string_view text, bool at_end, HeaderTrial header,
                                    Chunk& chunk);

  void add_layout(TableLayout layout);
  void add_header(std::string_view row, size_t mark_size, Chunk& chunk);
  std::string_view explain(std::string_view fault);

  Cutter cutter_;
  TableOptions options_;
  std::vector<std::string> names_;          // The fields by which the header is known.
  std::deque<TableLayout> layouts_;         // Records point into it.
  const TableLayout* unshifted_ = nullptr;  // The header as it stands, if it lacks its first title.
  std::set<std::string> explained_faults_;
  bool is_zeek_log_ = false;
  bool has_skipped_rows_ = false;
  uint64_t lines_ = 0;
  uint64_t records_ = 0;
};

std::unique_ptr<Fields> make_table_fields();

}  // namespace manymatch::readers
