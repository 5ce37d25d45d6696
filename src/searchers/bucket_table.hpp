// The hash table behind the filter and Wu-Manber. A window's hash leads to a bucket of entries,
// each of which names a key and where the window lies in it. A checksum of other bytes of the key
// rejects most entries without a visit to the key.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>

#include "searchers/candidates.hpp"
#include "searchers/key_comparer.hpp"
#include "searchers/window.hpp"

namespace manymatch {

struct BucketEntry {
  uint32_t key;
  uint8_t window_offset;  // From the start of the key, as is the next.
  uint8_t check_offset;
  uint16_t check;
};

constexpr uint16_t check_of(uint64_t word, uint64_t check_mask) {
  return static_cast<uint16_t>(((word & check_mask) * 0x9FB21C651E98DF25) >> 48);
}

// Reads eight bytes, whatever the mask.
inline uint16_t check_of(const uint8_t* bytes, uint64_t check_mask) {
  return check_of(load<uint64_t>(bytes), check_mask);
}

struct BucketTable {
  WindowMask window_mask;
  uint64_t check_mask = 0;
  uint32_t last_window_offset = 0;
  Table<uint32_t> starts;  // One more than there are buckets.
  Table<BucketEntry> entries;

  uint32_t bucket_count() const { return static_cast<uint32_t>(starts.size() - 1); }

  // The windows of the keys that a block owns all start before this position.
  uint32_t windows_end(const Block& block) const {
    return std::min(block.end + last_window_offset, block.size);
  }

  // Hands the comparer each key that one of the candidates may be a window of.
  void look_up(const Candidates& candidates, KeyComparer& comparer) const {
    for (size_t done = 0; done < candidates.size; done += KeyComparer::batch_size) {
      const size_t count = std::min(candidates.size - done, KeyComparer::batch_size);
      look_up_batch({candidates.positions.data() + done, count}, comparer);
    }
  }
  void look_up_batch(std::span<const uint32_t> positions, KeyComparer& comparer) const;

  void check(const KeyTable& keys, unsigned threads) const;

  static auto fields(auto& self) {
    return std::tie(self.window_mask, self.check_mask, self.last_window_offset, self.starts,
                    self.entries);
  }
};

}  // namespace manymatch
