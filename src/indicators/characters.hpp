// The classes of ASCII characters that indicators are made of.
#pragma once

#include <algorithm>
#include <string_view>

#include "support/bytes.hpp"

namespace manymatch {

constexpr bool is_digit(uint8_t byte) { return byte >= '0' && byte <= '9'; }

constexpr bool is_hex_digit(uint8_t byte) {
  return is_digit(byte) || (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'f');
}

constexpr bool is_alphanumeric(uint8_t byte) {
  return is_digit(byte) || ascii_lower(byte) != ascii_upper(byte);
}

// Of a hex digit.
constexpr unsigned digit_value(uint8_t digit) {
  return is_digit(digit) ? digit - '0' : ascii_lower(digit) - 'a' + 10;
}

inline bool is_decimal(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

inline bool is_dotted_number(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return is_digit(byte) || byte == '.'; });
}

inline bool equal_in_any_case(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, ascii_lower, ascii_lower);
}

inline bool starts_in_any_case(std::string_view text, std::string_view opening) {
  return equal_in_any_case(text.substr(0, opening.size()), opening);
}

}  // namespace manymatch
