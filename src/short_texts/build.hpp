// Builds a LiteralSet.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "short_texts/literal_set.hpp"

namespace manymatch {

struct LiteralDraft {
  std::string_view bytes;
  bool ignores_ascii_case;
  uint32_t pattern;
  Placement placement;

  // The bits of this byte that the text must share.
  uint8_t mask_at(size_t offset) const {
    const auto byte = static_cast<uint8_t>(bytes[offset]);
    return ignores_ascii_case && ascii_lower(byte) != ascii_upper(byte) ? 0xDF : 0xFF;
  }
  uint8_t value_at(size_t offset) const { return bytes[offset] & mask_at(offset); }
  // The two bytes that the text may have here, which are often the same.
  std::array<uint8_t, 2> spellings_at(size_t offset) const {
    return {value_at(offset), static_cast<uint8_t>(bytes[offset] | ~mask_at(offset))};
  }
};

// It has no fallback, so it is built only if no text can make it much slower than a DFA. That rules
// out very long literals, and sets in which hundreds are alike. The sample may be empty.
std::optional<LiteralSet> build_literal_set(std::span<const LiteralDraft> drafts,
                                            std::string_view sample, Target target);

}  // namespace manymatch
