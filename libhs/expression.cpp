#include "expression.hpp"

#include <algorithm>
#include <charconv>

#include "support/bytes.hpp"

namespace manymatch::hs {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool is_among(char character, std::string_view characters) {
  return characters.find(character) != std::string_view::npos;
}

// What follows a `{`, if that opens {N}, {N,} or {N,M}. Any other `{` stands for itself.
bool is_repeat_count(std::string_view rest) {
  size_t end = rest.find_first_not_of(decimal_digits);
  if (end == 0 || end == std::string_view::npos) return false;
  if (rest[end] == ',') end = rest.find_first_not_of(decimal_digits, end + 1);
  return end != std::string_view::npos && rest[end] == '}';
}

class LiteralParser {
 public:
  explicit LiteralParser(std::string_view expression) : whole_(expression), rest_(expression) {}

  std::string parse() {
    std::string literal;
    while (!rest_.empty()) {
      start_ = position();
      if (skip("\\Q")) {
        literal += rest_.substr(0, rest_.find("\\E"));
        rest_.remove_prefix(std::min(rest_.find("\\E"), rest_.size()));
      } else if (!skip("\\E")) {
        literal += skip("\\") ? escaped_byte() : plain_byte();
      }
    }
    return literal;
  }

 private:
  size_t position() const { return whole_.size() - rest_.size(); }

  bool skip(std::string_view prefix) {
    const bool is_there = rest_.starts_with(prefix);
    if (is_there) rest_.remove_prefix(prefix.size());
    return is_there;
  }

  char take() {
    if (rest_.empty()) refuse("an unfinished escape");
    rest_.remove_prefix(1);
    return whole_[position() - 1];
  }

  [[noreturn]] void refuse(const std::string& construct) const {
    throw Refusal("has " + construct + ", '" +
                  std::string(whole_.substr(start_, position() - start_)) + "' at index " +
                  std::to_string(start_) + "; this libhs takes only literals");
  }

  char plain_byte() {
    const char byte = take();
    if (byte == '.') refuse("a wildcard");
    if (byte == '[') refuse("a character class");
    if (byte == '|') refuse("an alternation");
    if (is_among(byte, "()")) refuse("a group");
    if (is_among(byte, "^$")) refuse("an anchor");
    if (is_among(byte, "*+?") || (byte == '{' && is_repeat_count(rest_))) refuse("a repeat");
    return byte;
  }

  // With no digits it is 0.
  char number(int base, size_t most_digits) {
    const std::string_view digits = rest_.substr(0, most_digits);
    uint8_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
    rest_.remove_prefix(end - digits.begin());
    if (error == std::errc::result_out_of_range) refuse("a character above \\xFF");
    return static_cast<char>(value);
  }

  char braced_number(int base) {
    const size_t first = position();
    const char value = number(base, rest_.size());
    if (position() == first || !skip("}")) refuse("an unfinished escape");
    return value;
  }

  char escaped_byte() {
    if (skip("x{")) return braced_number(16);
    if (skip("o{")) return braced_number(8);
    if (skip("x")) return number(16, 2);
    // There are no groups to refer back to, so two digits are octal.
    const bool has_two_digits =
        rest_.size() > 1 && is_among(rest_[0], "1234567") && is_among(rest_[1], decimal_digits);
    if (rest_.starts_with('0') || has_two_digits) return number(8, 3);
    if (skip("c")) {
      const auto letter = static_cast<uint8_t>(take());
      if (letter >= 0x80) refuse("a control escape that is not ASCII");
      return static_cast<char>(ascii_upper(letter) ^ 0x40);
    }
    const char byte = take();
    const size_t named = std::string_view("aefnrt").find(byte);
    if (named != std::string_view::npos) return "\a\x1B\f\n\r\t"[named];
    if (is_among(byte, "CdDhHNpPRsSvVwWX")) refuse("a character class");
    if (is_among(byte, "AbBGKzZ")) refuse("an assertion");
    if (is_among(byte, "123456789gk")) refuse("a back-reference");
    if (is_among(byte, "lLouU")) refuse("an unknown escape");
    return byte;
  }

  std::string_view whole_;
  std::string_view rest_;
  size_t start_ = 0;  // Of the construct that is being read.
};

}  // namespace

std::string parse_literal(std::string_view expression) { return LiteralParser(expression).parse(); }

}  // namespace manymatch::hs
