// The layout of a selected record: whole, as its matches, or as JSON.
#pragma once

#include "manymatch/scanner.hpp"
#include "pipeline/record_batch.hpp"
#include "search/run.hpp"

namespace manymatch::cli {

// Any number of threads may use it at once.
class RecordPrinter {
 public:
  RecordPrinter(const Run& run, const RecordFormat& format) : run_(run), format_(format) {}

  // The record has the parts from `begin` to `end`. `has_match` has a flag for each text.
  struct Selected {
    const RecordBatch& batch;
    size_t begin;
    size_t end;
    std::span<const uint8_t> has_match;
    Scanner& scanner;
  };

  void append(std::string& out, const Origin& file, const Selected& record) const;
  // What is printed above the first selected row.
  std::string header(const Origin& file, const Record& record) const;

 private:
  void append_whole(std::string& out, const Origin& file, std::string_view whole) const;
  void append_json(std::string& out, const Origin& file, const Selected& record) const;
  void for_each_match(const Selected& record, const auto& take) const;

  const Run& run_;
  const RecordFormat& format_;
};

}  // namespace manymatch::cli
