// Small operations on bytes, at the speed of memchr.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "support/platform.hpp"

namespace manymatch::readers {

inline constexpr size_t npos = std::string_view::npos;
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline bool holds(std::string_view text, char byte) { return text.find(byte) != npos; }

// The offset just past the last `terminator` in the text, or 0.
inline size_t after_last(std::string_view text, char terminator) {
  const size_t found = platform::find_last(text, terminator);
  return found == npos ? 0 : found + 1;
}

// The offset just past the first `terminator` at or after `from`, or the text's size.
inline size_t line_end(std::string_view text, size_t from, char terminator) {
  const size_t found = text.find(terminator, from);
  return found == npos ? text.size() : found + 1;
}

inline size_t line_start(std::string_view text, size_t within, char terminator) {
  return after_last({text.data(), within}, terminator);
}

// Removes the first line from the text and returns it without its terminator.
inline std::string_view take_line(std::string_view& text, char terminator = '\n') {
  const std::string_view line = text.substr(0, text.find(terminator));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

inline std::string_view without_trailing(std::string_view text, std::string_view unwanted) {
  while (!text.empty() && std::ranges::count(unwanted, text.back()) > 0) text.remove_suffix(1);
  return text;
}

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

// It is called on the few lines between two matches as often as on whole chunks, so it steps by one
// vector and not by a long run.
inline uint64_t count_byte(std::string_view text, char byte) {
  using Bytes = uint8_t __attribute__((vector_size(16)));
  constexpr size_t most_steps = UINT8_MAX / sizeof(Bytes);  // Their sum has to fit in a byte.
  uint64_t total = 0;
  while (text.size() >= sizeof(Bytes)) {
    Bytes found{};
    for (size_t steps = std::min(text.size() / sizeof(Bytes), most_steps); steps > 0; --steps) {
      Bytes bytes;
      std::memcpy(&bytes, text.data(), sizeof bytes);
      found -= Bytes(bytes == static_cast<uint8_t>(byte));  // True is -1.
      text.remove_prefix(sizeof bytes);
    }
    const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(found);
    total += (low + high) * 0x0101010101010101 >> 56;
  }
  return total + std::ranges::count(text, byte);
}

inline void replace_nuls(std::span<char> text, char with) {
  constexpr size_t vector_run = 240;  // Compilers vectorise a loop of fixed length even at -O2.
  char* data = text.data();
  size_t size = text.size();
  for (; size >= vector_run; size -= vector_run, data += vector_run) {
    for (size_t i = 0; i < vector_run; ++i) data[i] = data[i] == '\0' ? with : data[i];
  }
  std::replace(data, data + size, '\0', with);
}

}  // namespace manymatch::readers
