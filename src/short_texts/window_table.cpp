#include "short_texts/window_table.hpp"

#include <numeric>

namespace manymatch {

WindowTable build_window_table(std::span<const WindowTable::Entry> entries, uint32_t key_bytes) {
  const size_t slots = std::bit_ceil(4 * entries.size() + 2);
  WindowTable table{static_cast<uint32_t>(first_bytes_mask(key_bytes) & in_every_byte(0xDF)),
                    static_cast<uint32_t>(32 - std::countr_zero(slots)),
                    {},
                    {},
                    {}};
  const Buffer<uint16_t> tags(slots);
  const Buffer<uint32_t> starts(slots + 1);
  for (const auto& [word, literal, offset] : entries) {
    const uint32_t slot = table.slot_of(word.value);
    const bool has_tag = word.mask > first_bytes_mask(WindowTable::tagged_bytes - 1);
    tags[slot] |= has_tag ? 1 << WindowTable::tag_of(word.value) : UINT16_MAX;
    ++starts[slot];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const Buffer<WindowTable::Entry> sorted(entries.size());
  for (const WindowTable::Entry& entry : entries) {
    sorted[--starts[table.slot_of(entry.word.value)]] = entry;
  }
  table.tags = tags;
  table.starts = starts;
  table.entries = sorted;
  return table;
}

}  // namespace manymatch
