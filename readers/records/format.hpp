// What --format chooses: a reader that cuts an input into records, and their fields.
#pragma once

#include "input/input.hpp"
#include "input/record_reader.hpp"
#include "manymatch/index.hpp"
#include "notices.hpp"
#include "records/format_options.hpp"
#include "records/table.hpp"

namespace manymatch::readers {

struct RecordFormat {
  std::unique_ptr<RecordReader> reader;
  std::unique_ptr<Fields> fields;
  std::string_view name;      // In messages.
  std::string_view json_key;  // Of a selected record's contents.
  // Whether reports give a record's number and the field, instead of the record's name.
  bool is_numbered = false;
  const TableReader* table = nullptr;  // The reader, if it is one.

  bool holds_sequences() const { return json_key == "sequence"; }
  // Of a malformed record.
  Failure failure_of(const Record& record) const;
};

// The format that was named, or else what the input's first bytes show in a search for bases.
Format detect_format(Input& input, const FormatOptions& options, const Rules& rules,
                     bool is_paired);

// What is wrong with the fields that the options name, or null.
const char* fault_in_fields(const FormatOptions& options, bool has_sequences);

// `index` and `scan` describe what will be sought.
RecordFormat open_format(Format format, const FormatOptions& options, ByteSource& source,
                         size_t chunk_size, const IndexInfo& index, const ScanOptions& scan,
                         Notices& notices);

}  // namespace manymatch::readers
