// Tables that are separated by commas, semicolons or tabs. A record is a row, and its texts are
// its cells.
#pragma once

#include <optional>

#include "input/cutter.hpp"
#include "input/record_reader.hpp"
#include "records/fields.hpp"
#include "records/table_layout.hpp"

namespace manymatch::cli {

struct TableOptions {
  std::vector<std::string> fields;  // Columns' names, or numbers from 1. None stands for all.
  std::optional<char> separator{};
  // Called at the end of a table that has rows, but none with the name of a field.
  std::function<void()> report_no_header = [] {};
  bool skips_comments = false;
};

// What is known once the first record has been read, and does not change after that.
struct TableLayout {
  char separator = ',';
  std::string header;
  std::vector<std::string> titles;
  // Of each field, in order: none, one, or several of one title.
  std::vector<std::vector<size_t>> columns;
};

class TableReader final : public RecordReader {
 public:
  TableReader(ByteSource& source, size_t chunk_size, TableOptions options);

  void next(Chunk& chunk) override;

  const TableLayout& layout() const { return layout_; }

 private:
  // These return how much of the text they have dealt with, or nothing if they need more.
  std::optional<size_t> take(std::string_view text, bool at_end, Chunk& chunk);
  std::optional<size_t> seek_named_header(std::string_view text, bool at_end);
  std::optional<size_t> lay_out_unnamed(std::string_view text, bool at_end);
  // False if it needs more of the text, which the header opens.
  bool take_header(std::string_view text, bool at_end, HeaderTrial header);
  void find_columns();

  Cutter cutter_;
  TableOptions options_;
  std::vector<std::string> names_;  // The fields by which the header is known.
  TableLayout layout_;
  bool is_laid_out_ = false;
  bool has_skipped_rows_ = false;
  uint64_t lines_ = 0;
  uint64_t records_ = 0;
};

// The layout must outlive it.
std::unique_ptr<Fields> make_table_fields(const TableLayout& layout);

}  // namespace manymatch::cli
