// A text that is searched in place, and the comparison of literals with it. Nothing here reads
// outside the text.
#pragma once

#include <algorithm>

#include "short_texts/literal_set.hpp"

namespace manymatch {

struct ShortText {
  // A shorter text is copied, so that loads of this size can end where the text does.
  static constexpr size_t least_readable = 16;

  const uint8_t* bytes;
  size_t size;
  size_t readable;
  uint64_t origin;  // Of its first byte, in its record.

  // Bytes past the end are zeros.
  uint64_t word_at(size_t position) const {
    const size_t from = std::min(position, readable - 8);
    return load<uint64_t>(bytes + from) >> 8 * (position - from);
  }
};

// A text of under 16 bytes as two words, with zeros after it.
inline std::array<uint64_t, 2> words_of_tiny(const uint8_t* bytes, size_t size) {
  if (size > 8) return {load<uint64_t>(bytes), load<uint64_t>(bytes + size - 8) >> 8 * (16 - size)};
  if (size >= 4) {
    return {load<uint32_t>(bytes) | uint64_t{load<uint32_t>(bytes + size - 4)} << 8 * (size - 4),
            0};
  }
  const auto placed = [&](size_t at) { return uint64_t{bytes[at]} << 8 * at; };
  return {placed(0) | placed(size / 2) | placed(size - 1), 0};
}

// For a literal whose bytes are known to end at `end`.
[[gnu::always_inline]] inline bool add_if_placed(const Literal& literal, const ShortText& text,
                                                 size_t end, Findings& findings) {
  const Match match{text.origin + end - literal.length, text.origin + end, literal.pattern};
  const bool is_placed = end >= literal.length && literal.placement.allows(match.start, match.end);
  if (is_placed) findings.add(match);
  return is_placed;
}

// Adds the literals of the table that have their windows at this position.
[[gnu::always_inline]] inline void compare_literals(const LiteralSet& set, const WindowTable& table,
                                                    const ShortText& text, size_t position,
                                                    Findings& findings) {
  const uint64_t word = text.word_at(position);
  const std::span<const WindowTable::Entry> entries = table.entries_in(table.slot_of(word));
  findings.comparisons += entries.size();
  for (const WindowTable::Entry& entry : entries) {
    if (!entry.word.matches(word)) continue;
    const Literal& literal = set.literals[entry.literal];
    const size_t start = position - entry.offset;
    const size_t end = start + literal.length;
    if (!findings.wants(literal.pattern) || position < entry.offset || end > text.size) continue;
    // From the end, which the window's word is the least likely to have covered.
    const MaskedWord* const wanted = &set.words[literal.first_word];
    size_t left = ceil_div(literal.length, 8);
    while (left > 0 && wanted[left - 1].matches(text.word_at(start + 8 * (left - 1)))) --left;
    if (left == 0) add_if_placed(literal, text, end, findings);
  }
}

[[gnu::always_inline]] inline void search_openings(const LiteralSet& set, const ShortText& text,
                                                   Findings& findings) {
  for (const WindowTable& table : set.openings) {
    if (text.origin == 0 && table.may_hold(text.word_at(0))) {
      compare_literals(set, table, text, 0, findings);
    }
  }
}

}  // namespace manymatch
