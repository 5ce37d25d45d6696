// Compares a long key with the text, eight bytes at a time.
#pragma once

#include <cstdint>

#include "support/bytes.hpp"

namespace manymatch {

template <bool IgnoresCase>
uint64_t text_word(const uint8_t* text) {
  return IgnoresCase ? ascii_lower_word(load<uint64_t>(text)) : load<uint64_t>(text);
}

// How far a key longer than its head agrees with the text, in whole words; its length if it all
// does. The last word overlaps the one before it.
template <bool IgnoresCase>
uint32_t agreeing_bytes(const uint8_t* spelling, uint32_t length, const uint8_t* text) {
  const auto agrees = [&](uint32_t at) {
    return text_word<IgnoresCase>(text + at) == load<uint64_t>(spelling + at);
  };
  uint32_t at = 8;
  while (at + 8 < length && agrees(at)) at += 8;
  return at + 8 >= length && agrees(length - 8) ? length : at;
}

}  // namespace manymatch
