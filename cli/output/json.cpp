#include "output/json.hpp"

#include <algorithm>
#include <utility>

#include "output/escape.hpp"
#include "using_readers.hpp"
#include "utf8.hpp"

namespace manymatch::cli {
namespace {

// Returns whether the bytes are valid UTF-8.
bool append_json_string(std::string& out, std::string_view bytes) {
  bool is_valid = true;
  out += '"';
  const auto is_plain = [](uint8_t byte) {
    return byte >= ' ' && byte < 0x7F && byte != '"' && byte != '\\';
  };
  while (true) {
    const size_t plain = std::ranges::find_if_not(bytes, is_plain) - bytes.begin();
    if (plain > 0) out.append(bytes.data(), plain);
    bytes.remove_prefix(plain);
    if (bytes.empty()) break;
    const auto [character, code_point] = first_character(bytes);
    bytes.remove_prefix(character.size());
    const bool is_control = code_point < ' ' || (code_point >= 0x7F && code_point < 0xA0);
    if (code_point < 0) {
      is_valid = false;
      out += "\\ufffd";
    } else if (is_control) {
      append_hex(out += "\\u00", character.substr(character.size() - 1));
    } else if (code_point == 0x2028 || code_point == 0x2029) {
      out += code_point == 0x2028 ? "\\u2028" : "\\u2029";  // Some readers end a line at these.
    } else {
      if (code_point == '"' || code_point == '\\') out += '\\';
      out += character;
    }
  }
  out += '"';
  return is_valid;
}

}  // namespace

std::string& JsonObject::member(std::string_view key) {
  if (!std::exchange(is_empty_, false)) out_ += ',';
  ((out_ += '"') += key) += '"';
  return out_ += ':';
}

JsonObject& JsonObject::text(std::string_view key, std::string_view bytes) {
  if (!append_json_string(member(key), bytes)) {
    append_hex(member(std::string(key) + "_hex") += '"', bytes);
    out_ += '"';
  }
  return *this;
}

JsonObject& JsonObject::texts(std::string_view key, std::span<const std::string> items) {
  member(key) += '[';
  for (const std::string& item : items) {
    if (&item != items.data()) out_ += ',';
    append_json_string(out_, item);
  }
  out_ += ']';
  return *this;
}

JsonObject& JsonObject::number(std::string_view key, uint64_t value) {
  append_number(member(key), value);
  return *this;
}

}  // namespace manymatch::cli
