// Decoding and classifying single characters with utf8proc, and folding them by Unicode's own
// table.
#include "support/characters.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>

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
  // Lines read "CODE; STATUS; FOLDED; # NAME". Statuses C and S make up the simple folding.
  static const auto foldings = [] {
    std::ifstream lines("/usr/share/unicode/CaseFolding.txt");
    if (!lines)
      throw std::runtime_error("the tests need CaseFolding.txt, from Debian's unicode-data");
    std::map<int32_t, int32_t> found;
    for (std::string line; std::getline(lines, line);) {
      const size_t status = std::min(line.find("; C; "), line.find("; S; "));
      if (status == std::string::npos || line.starts_with('#')) continue;
      found[std::stoi(line, nullptr, 16)] = std::stoi(line.substr(status + 5), nullptr, 16);
    }
    return found;
  }();
  const auto folding = foldings.find(code);
  return folding == foldings.end() ? code : folding->second;
}

std::set<int32_t> code_points_in(const std::string& file, const std::set<std::string>& values) {
  std::ifstream lines("/usr/share/unicode/" + file);
  if (!lines) throw std::runtime_error("the tests need " + file + ", from Debian's unicode-data");
  std::set<int32_t> found;
  // Lines read "FIRST..LAST ; VALUE # COMMENT", or have one code point.
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    std::string value;
    std::istringstream(line.substr(line.find(';') + 1)) >> value;
    if (!values.contains(value)) continue;
    size_t end = 0;
    const int32_t first = std::stoi(line, &end, 16);
    const int32_t last = line[end] == '.' ? std::stoi(line.substr(end + 2), nullptr, 16) : first;
    for (int32_t code = first; code <= last; ++code) found.insert(code);
  }
  return found;
}

bool is_unspaced_word_edge(std::string_view before, std::string_view after) {
  static const std::set<int32_t> unspaced = [] {
    std::set<int32_t> found =
        code_points_in("Scripts.txt", {"Han", "Hiragana", "Katakana", "Thai"});
    found.insert({0x3099, 0xFF9E});  // Kana's voicing belongs to no one script.
    return found;
  }();
  if (before.empty() || after.empty()) return false;
  const int32_t next = first_character(after).code;
  return (unspaced.contains(last_character(before).code) || unspaced.contains(next)) &&
         (next < 0 || *utf8proc_category_string(next) != 'M');
}

bool is_word_character(int32_t code) {
  if (code < 0) return false;
  const std::string_view category = utf8proc_category_string(code);
  return code == '_' || code == U'\u200C' || code == U'\u200D' || category[0] == 'L' ||
         category[0] == 'M' || category == "Nd";
}

}  // namespace manymatch::test
