// Decoding, folding and classifying single characters with utf8proc.
#include "support/characters.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace manymatch::test {

Character first_character(std::string_view bytes) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  int32_t code = 0;
  const auto length = utf8proc_iterate(data, std::min<size_t>(bytes.size(), 4), &code);
  if (length < 0) return {-data[0], 1};
  return {code, static_cast<size_t>(length)};
}

Character last_character(std::string_view bytes) {
  for (size_t length = std::min<size_t>(bytes.size(), 4); length > 1; --length) {
    const Character character = first_character(bytes.substr(bytes.size() - length));
    if (character.length == length) return character;
  }
  return first_character(bytes.substr(bytes.size() - 1));
}

std::string to_utf8(int32_t code) {
  std::array<uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data())};
}

int32_t simple_fold(int32_t code) {
  constexpr int32_t capital_i_with_dot = 0x130;  // It has only a full and a Turkic folding.
  if (code < 0 || code == capital_i_with_dot) return code;
  std::array<int32_t, 4> full{};
  const auto length =
      utf8proc_decompose_char(code, full.data(), full.size(), UTF8PROC_CASEFOLD, nullptr);
  return length == 1 ? full[0] : utf8proc_tolower(code);
}

bool is_word_character(int32_t code) {
  if (code < 0) return false;
  const std::string_view category = utf8proc_category_string(code);
  return code == '_' || category[0] == 'L' || category[0] == 'M' || category == "Nd";
}

}  // namespace manymatch::test
