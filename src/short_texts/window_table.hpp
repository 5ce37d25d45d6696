// A hash table from the text at a position to the literals that may have a window there.
#pragma once

#include <cstdint>
#include <span>
#include <tuple>

#include "support/bytes.hpp"
#include "support/table.hpp"

namespace manymatch {

// Up to eight bytes of a literal. The mask lacks the bit of a letter's case where that is ignored.
struct MaskedWord {
  uint64_t value;
  uint64_t mask;

  bool matches(uint64_t text) const { return (text & mask) == value; }
};

struct WindowTable {
  struct Entry {
    MaskedWord word;  // The literal's, from its window on.
    uint32_t literal;
    uint32_t offset;  // Of the window in the literal.
  };

  // Most positions that a probe passes differ from every entry in this many bytes. A slot's tags
  // tell that without a branch.
  static constexpr uint32_t tagged_bytes = 6;

  uint32_t key_mask = 0;
  uint32_t shift = 0;
  Table<uint16_t> tags;    // By slot, the tag_of() each entry; all of them if one is too short.
  Table<uint32_t> starts;  // By slot, and one more.
  Table<Entry> entries;

  uint32_t slot_of(uint64_t word) const {
    return (static_cast<uint32_t>(word) & key_mask) * 0x9E3779B1U >> shift;
  }
  static uint32_t tag_of(uint64_t word) {
    return (word & in_every_byte(0xDF) & first_bytes_mask(tagged_bytes)) * 0xC2B2AE3D27D4EB4F >> 60;
  }
  bool may_hold(uint64_t word) const { return (tags[slot_of(word)] >> tag_of(word) & 1) != 0; }
  std::span<const Entry> entries_in(uint32_t slot) const {
    return {entries.data() + starts[slot], entries.data() + starts[slot + 1]};
  }

  static auto fields(auto& self) {
    return std::tie(self.key_mask, self.shift, self.tags, self.starts, self.entries);
  }
};

// Slots are chosen by the first `key_bytes` of a word, of which every entry has that many.
WindowTable build_window_table(std::span<const WindowTable::Entry> entries, uint32_t key_bytes);

}  // namespace manymatch
