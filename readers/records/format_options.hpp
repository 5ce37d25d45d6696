// How an input is cut into records, and which of their fields are searched.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "failure.hpp"

namespace manymatch::readers {

enum class Format { text, fasta, fastq, pcap, jsonl, csv, tsv };

inline constexpr std::pair<std::string_view, Format> format_names[] = {
    {"text", Format::text}, {"fasta", Format::fasta}, {"fastq", Format::fastq},
    {"pcap", Format::pcap}, {"jsonl", Format::jsonl}, {"csv", Format::csv},
    {"tsv", Format::tsv}};

// Throws Failure.
inline char cell_separator_named(std::string_view name) {
  const std::string_view separator = name == "\\t" || name == "tab" ? "\t" : name;
  if (separator.size() == 1 && separator.find_first_of("\"\r\n") != 0) return separator[0];
  throw Failure("'" + std::string(name) + "' is not one byte other than a quote or a line end");
}

struct FormatOptions {
  Format format = Format::text;
  bool is_format_named = false;
  std::vector<std::string> fields{};
  std::optional<char> cell_separator{};
  bool has_header = true;
  bool reassemble = false;

  bool holds_sequences() const { return format == Format::fasta || format == Format::fastq; }
  bool seeks_bases() const {
    return holds_sequences() && fields != std::vector<std::string>{"name"};
  }
  bool holds_tables() const { return format == Format::csv || format == Format::tsv; }
};

}  // namespace manymatch::readers
