// How a list's file is written, and what its entries stand for.
#pragma once

#include <optional>
#include <string>

#include "manymatch/options.hpp"
#include "manymatch/pattern_list.hpp"
#include "manymatch/system.hpp"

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
  Placement placement{};  // Of each of them.

  bool trims_entries() const { return !verbatim && (trim || labels || list_column); }

  // Sets `rules`, and what follows from them.
  void adopt(const Rules& compiled) {
    rules = compiled;
    trim = trim || rules.indicators;
    may_be_sequences = may_be_sequences || rules.are_for_bases();
  }

  // Whether the rule `canonical` may be added, for entries or text that come in both forms.
  bool allows_canonical() const {
    Rules implied = rules;
    implied.canonical = true;
    return !verbatim && !find_conflict(implied);
  }
};

}  // namespace manymatch::readers
