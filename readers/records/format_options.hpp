// How an input is cut into records, and which of their fields are searched.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace manymatch::readers {

enum class Format { text, fasta, fastq, pcap, jsonl, csv, tsv };

struct FormatOptions {
  Format format = Format::text;
  bool is_format_named = false;
  std::vector<std::string> fields;
  std::optional<char> cell_separator;
  bool has_header = true;
  bool reassemble = false;

  bool holds_sequences() const { return format == Format::fasta || format == Format::fastq; }
  bool holds_tables() const { return format == Format::csv || format == Format::tsv; }
};

}  // namespace manymatch::readers
