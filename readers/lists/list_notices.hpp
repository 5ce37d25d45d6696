// Notices about what in one list was probably not meant as it will be sought.
#pragma once

#include <cstdint>
#include <string_view>

#include "manymatch/options.hpp"
#include "notices.hpp"

namespace manymatch::readers {

class ListNotices {
 public:
  // `is_trimmed` if entries lose their invisible ends, and match composed or decomposed.
  ListNotices(const Rules& rules, bool is_trimmed) : rules_(rules), is_trimmed_(is_trimmed) {}

  // The list's text, in pieces of whole lines, and then each entry of that piece.
  void check_text(std::string_view text);
  void check_entry(std::string_view entry, std::string_view label);
  // Each entry as it is sought, or each piece of a chromosome.
  void check_kmers(std::string_view bases);

  void give(Notices& notices) const;

 private:
  void check_spelling(std::string_view entry);

  Rules rules_;
  bool is_trimmed_;
  bool is_piece_ascii_ = true;
  bool has_nul_ = false;
  bool is_utf8_ = true;
  uint64_t spaced_ = 0;
  uint64_t with_hidden_characters_ = 0;
  uint64_t decomposed_ = 0;
  uint64_t without_kmers_ = 0;
  uint64_t commented_ = 0;
  uint64_t tabbed_labels_ = 0;
  uint64_t quoted_ = 0;  // With their labels, as a spreadsheet may save them.
};

}  // namespace manymatch::readers
