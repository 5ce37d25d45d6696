#include "output/escape.hpp"

#include <algorithm>

namespace manymatch::cli {

void append_hex(std::string& out, std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  for (const uint8_t byte : bytes) {
    out += digits[byte >> 4];
    out += digits[byte & 15];
  }
}

void append_escaped(std::string& out, std::string_view bytes) {
  constexpr std::string_view named = "\t\n\r\\";
  constexpr std::string_view names = "tnr\\";
  const auto is_special = [](uint8_t byte) { return byte < ' ' || byte == '\\' || byte == 0x7F; };
  while (true) {
    const size_t plain = std::ranges::find_if(bytes, is_special) - bytes.begin();
    out.append(bytes.data(), plain);
    if (plain == bytes.size()) return;
    out += '\\';
    if (const size_t name = named.find(bytes[plain]); name != std::string_view::npos) {
      out += names[name];
    } else {
      append_hex(out += 'x', bytes.substr(plain, 1));
    }
    bytes.remove_prefix(plain + 1);
  }
}

}  // namespace manymatch::cli
