#include "indicators/surroundings.hpp"

namespace manymatch {
namespace {

// Syslog writes a control character as '#' and three octal digits.
bool is_syslog_escape(uint8_t mark, uint8_t first, uint8_t second, uint8_t third) {
  return mark == '#' && first == '0' && second >= '0' && second <= '3' && third >= '0' &&
         third <= '7';
}

// As in ESC [ 1;31 m, or the ESC [ K that grep puts after it. Logs may have escaped the ESC.
bool ends_in_colour_code(std::string_view text) {
  if (!text.ends_with('m') && !text.ends_with('K')) return false;
  text.remove_suffix(1);
  text = text.substr(0, text.find_last_not_of("0123456789;:") + 1);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"\x1B[", "#033[", "\\033[", "\\u001b[", "\\u001B[",
                                              "\\x1b[", "\\x1B["},
      [&](std::string_view opening) { return text.ends_with(opening); });
}

}  // namespace

bool Surroundings::follows_escape(const uint8_t* at) const {
  constexpr size_t longest_colour_code = 48;  // Enough for two colours of 24 bits.
  const auto follows = [&](std::string_view opening, size_t digits) {
    const std::string_view text = last(at, opening.size() + digits);
    return text.size() == opening.size() + digits && text.starts_with(opening) &&
           std::all_of(at - digits, at, is_hex_digit);
  };
  return follows("%", 2) || follows("\\n", 0) || follows("\\r", 0) || follows("\\t", 0) ||
         follows("\\x", 2) || follows("\\u", 4) ||
         (at - begin >= 4 && is_syslog_escape(at[-4], at[-3], at[-2], at[-1])) ||
         ends_in_colour_code(last(at, longest_colour_code));
}

// Encoders escape white space and punctuation, so %2F is an escape and the %19 of %192.0.2.1 is
// not. Nor is one whose '%' has a twin at the other end, as the wildcards of SQL do.
bool Surroundings::opens_with_escaped_digits(const uint8_t* start, const uint8_t* stop) const {
  const uint8_t mark = before(start);
  if (mark != '%') return is_syslog_escape(mark, after(start), after(start + 1), after(start + 2));
  if (!is_hex_digit(after(start)) || !is_hex_digit(after(start + 1))) return false;
  const unsigned byte = digit_value(start[0]) * 16 + digit_value(start[1]);
  const bool is_worth_escaping = byte == '\t' || byte == '\n' || byte == '\r' ||
                                 (byte >= ' ' && byte <= '~' && !is_alphanumeric(byte));
  const bool has_twin =
      after(stop) == '%' && !(is_hex_digit(after(stop + 1)) && is_hex_digit(after(stop + 2)));
  return byte == 0 || (is_worth_escaping && !has_twin);
}

}  // namespace manymatch
