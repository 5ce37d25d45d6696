// A signature is bytes of which only some bits must match.
#pragma once

#include <string>
#include <string_view>

namespace manymatch {

struct Signature {
  static constexpr char whole_byte = '\xFF';

  std::string bytes;  // 0 wherever the mask is.
  std::string mask;

  static Signature of(std::string_view bytes) {
    return {std::string(bytes), std::string(bytes.size(), whole_byte)};
  }

  bool has_wildcards() const { return mask.find_first_not_of(whole_byte) != std::string::npos; }
  // In lower case, and without spaces.
  std::string in_hex() const;
  // With a zero after each byte.
  Signature widened() const;
};

// Reads pairs of hex digits or `?`, with any blanks between the pairs. Throws EntryError.
void parse_signature(std::string_view hex, size_t entry, Signature& signature);

}  // namespace manymatch
