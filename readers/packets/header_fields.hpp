// Numbers in headers. All of these read zeros, or nothing, past the end, so no caller has to check.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

namespace manymatch::readers {

inline size_t field8(std::string_view bytes, size_t at) {
  return at < bytes.size() ? static_cast<uint8_t>(bytes[at]) : 0;
}

inline size_t field16(std::string_view bytes, size_t at, std::endian order = std::endian::big) {
  const size_t first = field8(bytes, at);
  const size_t second = field8(bytes, at + 1);
  return order == std::endian::big ? first << 8 | second : second << 8 | first;
}

inline size_t field32(std::string_view bytes, size_t at, std::endian order = std::endian::big) {
  const size_t first = field16(bytes, at, order);
  const size_t second = field16(bytes, at + 2, order);
  return order == std::endian::big ? first << 16 | second : second << 16 | first;
}

inline std::string_view past(std::string_view bytes, size_t header) {
  return bytes.substr(std::min(header, bytes.size()));
}

}  // namespace manymatch::readers
