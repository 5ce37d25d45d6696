// Counts the records that lack each --field. One that all of them lack is probably mistyped.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "notices.hpp"
#include "records/format.hpp"

namespace manymatch::readers {

struct FieldCensus {
  uint64_t records = 0;
  std::vector<uint64_t> missing{};  // For each field.
  bool has_table_without_header = false;
  bool is_partial = false;  // Some input was not read to its end.

  void add(const FieldCensus& part) {
    records += part.records;
    for (size_t field = 0; field < missing.size(); ++field) missing[field] += part.missing[field];
  }

  void end_input(const RecordFormat& format, Notices& notices) {
    if (!format.table || !format.table->lacks_header()) return;
    has_table_without_header = true;
    notices.add(
        "[table has|tables have] no row that names the column; check --field, or name an unusual "
        "separator with --separator");
  }

  // Returns an error's message for each field that no record has. Another that some lack gets a
  // notice.
  std::vector<std::string> conclude(const std::vector<std::string>& fields,
                                    Notices& notices) const {
    const bool has_read_any = records > 0 || has_table_without_header;
    // A search that stopped at a match in one field may not have come to another.
    const bool is_excused =
        is_partial && std::ranges::count(missing, records) < std::ssize(missing);
    std::vector<std::string> unknown;
    for (size_t field = 0; field < fields.size(); ++field) {
      if (has_read_any && missing[field] == records && !is_excused) {
        unknown.push_back("no record has the field '" + fields[field] + "'; check --field");
      } else {
        notices.add("[record lacks|records lack] the field '" + fields[field] + "'; check --field",
                    missing[field]);
      }
    }
    return unknown;
  }
};

}  // namespace manymatch::readers
