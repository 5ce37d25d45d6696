// Appends numbers, and bytes that must not be taken for anything but text.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace manymatch::cli {

// Padded with spaces on the left, to `width`.
inline void append_number(std::string& out, uint64_t number, size_t width = 0) {
  std::array<char, 20> digits;
  const size_t size = std::to_chars(digits.begin(), digits.end(), number).ptr - digits.begin();
  if (width > size) out.append(width - size, ' ');
  out.append(digits.data(), size);
}

void append_hex(std::string& out, std::string_view bytes);

// For a column or a message: tabs, newlines, backslashes and control characters get a backslash.
void append_escaped(std::string& out, std::string_view bytes);
// The same, but a backslash stays single, as in the names of members that Windows has packed.
void append_without_controls(std::string& out, std::string_view bytes);

}  // namespace manymatch::cli
