// Judges the edges of an indicator by the text around it.
//
// An escape such as \n or %2F is a boundary, though it ends in a letter or a digit. What only looks
// like one hides no match: '%bad.example%' in a query, or C:\new.example.
#pragma once

#include <string_view>

#include "indicators/characters.hpp"

namespace manymatch {

// No test reads further than this from a match. The longest look back is for a colon, a group of an
// IPv6 address and a colour code; the longest look ahead is for the rest of a dotted IPv6 ending.
inline constexpr uint32_t indicator_context_bytes = 64;

// A record, or as much of it as a test can need.
struct Surroundings {
  const uint8_t* begin;
  const uint8_t* end;

  // 0, which continues nothing, stands for a byte outside the record.
  uint8_t before(const uint8_t* at) const { return at > begin ? at[-1] : 0; }
  uint8_t after(const uint8_t* at) const { return at < end ? *at : 0; }
  // Up to this many bytes that end there.
  std::string_view last(const uint8_t* at, size_t count) const {
    count = std::min<size_t>(count, at - begin);
    return {reinterpret_cast<const char*>(at - count), count};
  }

  // Colour codes count as escapes, and so does syslog's #011 for a tab.
  bool follows_escape(const uint8_t* at) const;
  // Whether the first bytes of [start, stop) are the digits of an escape, as in %2F::1.
  bool opens_within_escape(const uint8_t* start, const uint8_t* stop) const {
    return is_escape_mark(before(start)) && opens_with_escaped_digits(start, stop);
  }
  static bool is_escape_mark(uint8_t byte) { return byte == '%' || byte == '#'; }

  // Whether a run of ASCII letters and digits can start here.
  bool opens_word(const uint8_t* at) const {
    return !is_alphanumeric(before(at)) || follows_escape(at);
  }

  // A dot and a number may follow an IPv4 address, as its port, but may not come before it.
  bool opens_ipv4(const uint8_t* start) const {
    const bool follows_number =
        before(start) == '.' && is_digit(before(start - 1)) && !follows_escape(start - 1);
    return opens_word(start) && !follows_number;
  }

 private:
  bool opens_with_escaped_digits(const uint8_t* start, const uint8_t* stop) const;
};

}  // namespace manymatch
