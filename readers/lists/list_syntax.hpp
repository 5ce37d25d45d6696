// How a list's file is written, and what its entries stand for.
#pragma once

#include <optional>
#include <string>

#include "manymatch/options.hpp"

namespace manymatch::readers {

struct ListSyntax {
  bool decompress = true;
  std::optional<std::string> encoding{};
  bool labels = false;
  bool needs_labels = false;  // Every entry must have one.
  bool verbatim = false;
  bool trim = false;
  bool may_be_sequences = false;  // FASTA or FASTQ.
  bool names_reads = false;       // An entry may be a read's whole header line.
  std::optional<std::string> list_column{};
  std::optional<std::string> label_column{};
  std::optional<char> separator{};
  // The inputs are tables too, so the separator may be meant for them alone.
  bool shares_separator = false;
  bool has_header = true;
  // What the library is to make of the entries.
  Rules rules{};

  bool trims_entries() const { return !verbatim && (trim || labels || list_column); }
};

}  // namespace manymatch::readers
