// The naive matcher's view of UTF-8. It shares no code with the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace manymatch::test {

// A code point, or minus the value of a byte that is not valid UTF-8.
struct Character {
  int32_t code;
  size_t length;
};

// The bytes must not be empty.
Character first_character(std::string_view bytes);
Character last_character(std::string_view bytes);

std::string to_utf8(int32_t code);
int32_t simple_fold(int32_t code);
bool is_word_character(int32_t code);
// Whether Han, kana or Thai meet another character there, which is not their mark.
bool is_unspaced_word_edge(std::string_view before, std::string_view after);

// Those to which a file of Unicode's database gives one of these values.
std::set<int32_t> code_points_in(const std::string& file, const std::set<std::string>& values);

}  // namespace manymatch::test
