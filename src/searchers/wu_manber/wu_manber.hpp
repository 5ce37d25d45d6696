// The Wu-Manber engine. Each key has a window of m bytes, chosen so that it ends in a rare gram
// (the paper's "block") of B bytes. The scan looks up the gram under it in a shift table, which
// says how far on a window could next end. Where the shift is zero, a bucket table stands for the
// paper's other two tables: its hash of the gram for HASH, and its check of the key for PREFIX.
//
// No shift passes m - B + 1, so very short keys get tables of their own.
#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "searchers/bucket_table.hpp"
#include "searchers/searcher.hpp"

namespace manymatch {

struct ShiftTable {
  uint32_t longest_shift = 0;
  uint32_t index_bits = 0;
  Table<uint8_t> shifts;
  BucketTable buckets;

  // Reads eight bytes, whatever the gram's width.
  size_t index_of(const uint8_t* gram) const {
    return ((load<uint64_t>(gram) & buckets.window_mask.words[0]) * 0x9E3779B97F4A7C15) >>
           (64 - index_bits);
  }

  static auto fields(auto& self) {
    return std::tie(self.longest_shift, self.index_bits, self.shifts, self.buckets);
  }
};

struct WuManber {
  static constexpr SearcherTraits traits{
      .name = "wu-manber", .engine = Engine::wu_manber, .reporting = Reporting::every_key};

  std::vector<ShiftTable> tables;

  static std::optional<Offer> offer(BuildContext& context);
  void find(const BlockSearch& search) const;

  static auto fields(auto& self) { return std::tie(self.tables); }
};

}  // namespace manymatch
