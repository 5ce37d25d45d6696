// Builds a BucketTable, which leads from a window of text to the keys that have it.
#pragma once

#include <cstdint>
#include <span>

#include "searchers/bucket_table.hpp"

namespace manymatch {

// A key, and where the first of its windows lies in it.
struct Member {
  const char* bytes;
  uint32_t key;
  uint16_t usable_size;  // Up to PaddedKey::max_size.
  uint8_t first_offset;
  bool is_padded;  // By the keys after it.

  PaddedKey padded() const { return PaddedKey({bytes, usable_size}, is_padded); }
};

// The keys of `shortest` to `longest` bytes, in the order in which their bytes lie in memory.
Buffer<Member> members_of_length(const KeyTable& keys, uint32_t shortest, uint32_t longest);

// Which windows of which keys go into a table.
struct ChosenWindows {
  std::span<const Member> members;
  uint32_t width;
  uint32_t per_key;  // Consecutive ones.
  bool ignores_ascii_case;

  WindowMask mask() const { return {width, ignores_ascii_case}; }
};

// `check_width` is at most 8, and no more than any key's length.
BucketTable build_bucket_table(const ChosenWindows& windows, uint32_t check_width,
                               unsigned threads);

}  // namespace manymatch
