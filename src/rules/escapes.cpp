#include "rules/escapes.hpp"

#include <algorithm>
#include <array>

#include "support/utf8.hpp"
#include "transforms/utf16.hpp"

namespace manymatch {
namespace {

// JSON lets a writer escape any character, but each keeps to a habit.
struct JsonHabit {
  static constexpr std::string_view lower = "0123456789abcdef";
  static constexpr std::string_view upper = "0123456789ABCDEF";

  bool writes_only_ascii;
  std::string_view digits;
  std::string_view numbered{};  // Written as \uXXXX, though they need not be.
  bool escapes_slash = false;
};

constexpr std::array<JsonHabit, 8> json_habits{{
    {false, JsonHabit::lower},             // JavaScript, and most others.
    {true, JsonHabit::lower},              // Python.
    {true, JsonHabit::upper},              // Jackson, if asked for ASCII.
    {true, JsonHabit::lower, "", true},    // PHP.
    {false, JsonHabit::lower, "", true},   // PHP, if asked for UTF-8.
    {false, JsonHabit::lower, "<>&"},      // Go.
    {false, JsonHabit::lower, "<>&='"},    // Gson.
    {true, JsonHabit::upper, "<>&'+`\""},  // .NET.
}};

bool is_ever_escaped(uint8_t byte) {
  return byte < ' ' || byte >= 0x80 ||
         std::string_view("\"\\/<>&='+`").find(byte) != std::string_view::npos;
}

void append_numbered(std::string_view character, std::string_view digits, std::string& json) {
  const std::string units = to_utf16(character);
  for (size_t at = 0; at < units.size(); at += 2) {
    const auto unit = load<uint16_t>(&units[at]);
    json += "\\u";
    for (const int shift : {12, 8, 4, 0}) json += digits[unit >> shift & 15];
  }
}

std::string as_json(std::string_view text, const JsonHabit& habit) {
  constexpr std::string_view named = "\"\\\b\f\n\r\t";
  constexpr std::string_view names = "\"\\bfnrt";
  std::string json;
  while (!text.empty()) {
    const std::string_view character =
        text.substr(0, character_at(bytes_of(text), bytes_of(text) + text.size()).size);
    text.remove_prefix(character.size());
    const uint8_t first = character.front();
    const bool is_numbered = character.size() > 1
                                 ? habit.writes_only_ascii
                                 : habit.numbered.find(first) != std::string_view::npos;
    if (const size_t name = named.find(first); name < names.size() && !is_numbered) {
      json += {'\\', names[name]};
    } else if (is_numbered || first < ' ') {
      append_numbered(character, habit.digits, json);
    } else {
      json += first == '/' && habit.escapes_slash ? "\\/" : character;
    }
  }
  return json;
}

std::string as_csv(std::string_view text) {
  std::string csv;
  for (const char byte : text) csv.append(byte == '"' ? 2 : 1, byte);
  return csv;
}

}  // namespace

std::vector<std::string> escaped_forms(std::string_view text) {
  if (std::ranges::none_of(text, is_ever_escaped)) return {};
  std::vector<std::string> forms{as_csv(text)};
  for (const JsonHabit& habit : json_habits) forms.push_back(as_json(text, habit));
  return forms;
}

}  // namespace manymatch
