// The saved form of an index, which docs/index-format.md describes byte by byte.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace manymatch::saved {

// Like PNG's, it shows when a transfer has stripped a bit or changed line ends.
inline constexpr std::array<char, 8> signature{'\x89', 'M', 'M', 'I', '\r', '\n', '\x1A', '\n'};

// Covers the header and the source. Every release must read every earlier version.
inline constexpr uint32_t format_version = 3;

// Raise this with any change to what CompiledSet::fields() holds or means, hash functions
// included. A file with another revision is compiled again from its source.
inline constexpr uint32_t tables_revision = 20;

struct Header {
  std::array<char, 8> signature;
  uint32_t format_version;
  uint32_t tables_revision;
  uint64_t file_size;
  uint64_t body_checksum;
  uint64_t header_checksum;  // Of the bytes before it.
};

uint64_t header_checksum(const Header& header);
uint64_t body_checksum(std::span<const std::string_view> body, unsigned threads);

}  // namespace manymatch::saved
