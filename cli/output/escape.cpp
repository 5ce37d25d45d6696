#include "output/escape.hpp"

#include <algorithm>

#include "using_readers.hpp"
#include "utf8.hpp"

namespace manymatch::cli {
namespace {

// A terminal obeys the C1 controls, U+0080 to U+009F, both in UTF-8 and as single bytes.
bool is_special(const Utf8Character& character) {
  const int32_t code =
      character.code_point < 0 ? static_cast<uint8_t>(character.bytes[0]) : character.code_point;
  return code < ' ' || (code >= 0x7F && code < 0xA0) || code == '\\';
}

}  // namespace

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
  const auto is_plain = [](uint8_t byte) { return byte >= ' ' && byte < 0x7F && byte != '\\'; };
  while (true) {
    const size_t plain = std::ranges::find_if_not(bytes, is_plain) - bytes.begin();
    out.append(bytes.data(), plain);
    bytes.remove_prefix(plain);
    if (bytes.empty()) return;
    const Utf8Character character = first_character(bytes);
    if (!is_special(character)) {
      out += character.bytes;
    } else if (const size_t name = named.find(bytes[0]); name != std::string_view::npos) {
      (out += '\\') += names[name];
    } else {
      for (const char& byte : character.bytes) append_hex(out += "\\x", {&byte, 1});
    }
    bytes.remove_prefix(character.bytes.size());
  }
}

void append_without_controls(std::string& out, std::string_view bytes) {
  for (size_t slash = 0; (slash = bytes.find('\\')) != std::string_view::npos; out += '\\') {
    append_escaped(out, bytes.substr(0, slash));
    bytes.remove_prefix(slash + 1);
  }
  append_escaped(out, bytes);
}

}  // namespace manymatch::cli
