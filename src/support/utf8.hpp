// Reading UTF-8 that may be invalid. A byte that belongs to no valid sequence is a character of
// its own, so any bytes split into characters in exactly one way.
#pragma once

#include <utf8proc.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "support/bytes.hpp"

namespace manymatch {

inline constexpr size_t max_character_bytes = 4;

struct Character {
  static constexpr int32_t invalid = -1;

  int32_t code_point;
  uint32_t size;
};

constexpr bool is_continuation(uint8_t byte) { return (byte & 0xC0) == 0x80; }

// The character that starts at `at`, which must be before `end`.
inline Character character_at(const uint8_t* at, const uint8_t* end) {
  if (*at < 0x80) return {*at, 1};
  int32_t code_point = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(at, end - at, &code_point);
  if (size <= 0) return {Character::invalid, 1};
  return {code_point, static_cast<uint32_t>(size)};
}

// Whether it is drawn on the character before it.
inline bool is_mark(int32_t code_point) {
  const utf8proc_category_t category = utf8proc_category(code_point);
  return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

struct Encoded {
  std::array<uint8_t, max_character_bytes> bytes{};
  size_t size = 0;

  std::span<const uint8_t> span() const { return {bytes.data(), size}; }
};

inline Encoded encode(int32_t code_point) {
  Encoded encoded;
  encoded.size = utf8proc_encode_char(code_point, encoded.bytes.data());
  return encoded;
}

// Where a character that holds the byte at `at` would have to start.
inline const uint8_t* nearest_lead(const uint8_t* begin, const uint8_t* at) {
  for (size_t steps = 1; steps < max_character_bytes && at > begin && is_continuation(*at);
       ++steps) {
    --at;
  }
  return at;
}

// The character that ends at `at`, which must be after `begin`.
inline Character character_before(const uint8_t* begin, const uint8_t* at) {
  if (at[-1] < 0x80) return {at[-1], 1};
  const uint8_t* const lead = nearest_lead(begin, at - 1);
  const Character character = character_at(lead, at);
  return lead + character.size == at ? character : Character{Character::invalid, 1};
}

inline bool is_between_characters(const uint8_t* begin, const uint8_t* at, const uint8_t* end) {
  if (at == end) return true;
  const uint8_t* const lead = nearest_lead(begin, at);
  return lead == at || lead + character_at(lead, end).size <= at;
}

inline bool is_ascii(std::string_view text) {
  uint64_t any = 0;
  for (; text.size() >= sizeof any; text.remove_prefix(sizeof any))
    any |= load<uint64_t>(text.data());
  for (const uint8_t byte : text) any |= byte;
  return (any & in_every_byte(0x80)) == 0;
}

}  // namespace manymatch
