// Lets a saved index remember how it is to be searched.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "manymatch/export.h"
#include "manymatch/options.hpp"

namespace manymatch {

// The options that the command and Python keep in a saved index's metadata, so that each honours
// what the other saved. Any program may do the same.
struct MANYMATCH_API SavedOptions {
  // What a match is.
  std::optional<Kind> kind{};  // Unset where each report has its own default.
  bool whole_word = false;
  bool whole_line = false;
  bool ascii = false;
  std::string word_chars{};  // For both sides.
  std::string word_chars_left{};
  std::string word_chars_right{};

  // How the patterns were given.
  bool binary = false;  // As bytes, not as text.
  bool hex = false;
  bool labels = false;        // In a list with labels, even if all of them are empty.
  bool both_strands = false;  // Each is followed by its reverse complement.
  // And a reverse complement that holds a T is followed by its spelling with U.
  bool both_alphabets = false;
  // The library takes no empty pattern. For each, this has the number of others before it.
  std::vector<uint64_t> empty_patterns{};

  std::string to_metadata() const;
  // Nothing if the metadata is another program's. Throws Error if it is malformed, or has an option
  // that this release does not know.
  static std::optional<SavedOptions> from_metadata(std::string_view metadata);

  // The kind, boundary and word rules; the rest have their defaults.
  ScanOptions scan_options() const;

  friend bool operator==(const SavedOptions&, const SavedOptions&) = default;
};

}  // namespace manymatch
