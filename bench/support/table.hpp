// A table of results: TSV for the plots, written row by row, and Markdown for people.
#pragma once

#include <concepts>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace manymatch::bench {

// NOLINTBEGIN(*-explicit-constructor): a row is written as a list of plain values.
struct Cell {
  Cell() = default;    // Not measured.
  Cell(double value);  // To three significant digits.
  template <std::integral Integer>
  Cell(Integer value) : text(std::to_string(value)) {}
  Cell(bool value) : text(value ? "yes" : "no") {}
  template <std::convertible_to<std::string_view> String>
  Cell(const String& value) : text(value) {}

  std::string text = "-";
};
// NOLINTEND(*-explicit-constructor)

using Row = std::vector<Cell>;

class ResultTable {
 public:
  ResultTable(const std::filesystem::path& tsv_path, std::string title, const Row& columns);

  void add(const Row& row);
  // To standard output, followed by the note.
  void print(std::string_view note = {}) const;

 private:
  std::filesystem::path tsv_path_;
  std::ofstream tsv_;
  std::string title_;
  std::vector<Row> rows_;
};

}  // namespace manymatch::bench
