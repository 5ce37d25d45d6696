// Steps through text that need not be valid UTF-8.
#pragma once

#include <utf8proc.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

#include "support/utf8.hpp"

namespace manymatch::readers {

struct Utf8Character {
  std::string_view bytes;
  int32_t code_point;  // Negative for a byte that is not part of a valid character.
};

// The text must not be empty.
inline Utf8Character first_character(std::string_view text) {
  const auto [code_point, size] = character_at(bytes_of(text), bytes_of(text) + text.size());
  return {text.substr(0, size), code_point};
}

// How many of the text's first bytes are whole, valid characters.
inline size_t valid_utf8_size(std::string_view text) {
  constexpr size_t ascii_run = 32;
  std::string_view rest = text;
  while (!rest.empty()) {
    if (static_cast<uint8_t>(rest[0]) < 0x80 && is_ascii(rest.substr(0, ascii_run))) {
      rest.remove_prefix(std::min(ascii_run, rest.size()));
      continue;
    }
    const Utf8Character character = first_character(rest);
    if (character.code_point < 0) break;
    rest.remove_prefix(character.bytes.size());
  }
  return text.size() - rest.size();
}

// Whether it is valid, but for a last character that may be cut.
inline bool opens_as_utf8(std::string_view head) {
  const std::string_view rest = head.substr(valid_utf8_size(head));
  return rest.empty() || (rest.size() < size_t(std::countl_one<uint8_t>(rest[0])) &&
                          rest.size() < max_character_bytes &&
                          std::ranges::all_of(rest.substr(1), is_continuation));
}

inline bool is_white_space(int32_t code_point) {
  if (code_point < 0x80) return code_point == ' ' || (code_point >= '\t' && code_point <= '\r');
  const utf8proc_category_t category = utf8proc_category(code_point);
  return code_point == 0x85 ||
         (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

// White space, or one of Unicode's default-ignorable characters, such as a zero-width space.
inline bool is_invisible(int32_t code_point) {
  return is_white_space(code_point) ||
         (code_point >= 0x80 && utf8proc_get_property(code_point)->ignorable);
}

// Without invisible characters at either end.
inline std::string_view trimmed(std::string_view text) {
  while (!text.empty()) {
    const Utf8Character first = first_character(text);
    if (!is_invisible(first.code_point)) break;
    text.remove_prefix(first.bytes.size());
  }
  while (!text.empty()) {
    const Character last = character_before(bytes_of(text), bytes_of(text) + text.size());
    if (!is_invisible(last.code_point)) break;
    text.remove_suffix(last.size);
  }
  return text;
}

}  // namespace manymatch::readers
