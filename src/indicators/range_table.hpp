// Finds the ranges that hold an address, in logarithmic time and without expanding them.
//
// A range is split into aligned blocks; one with a prefix is a single block. Any two blocks are
// nested or apart, so their edges cut the addresses into stretches, each with an innermost block,
// and each block links to the next one out.
#pragma once

#include <tuple>
#include <vector>

#include "indicators/address.hpp"
#include "support/table.hpp"

namespace manymatch {

// A block's range, and the way to the others that hold it.
struct RangeLink {
  static constexpr uint32_t none = UINT32_MAX;

  uint32_t pattern;
  uint32_t outer;
  uint32_t lowest_pattern;  // Of this block and all that are further out.
};

template <class Address>
class RangeTable {
 public:
  struct Entry {
    AddressRange<Address> range;
    uint32_t pattern;
  };

  RangeTable() = default;
  explicit RangeTable(const std::vector<Entry>& entries);

  bool empty() const { return links_.empty(); }
  const RangeLink* links() const { return links_.data(); }

  // The innermost block that holds it, or RangeLink::none.
  uint32_t block_holding(Address address) const {
    if (empty()) return RangeLink::none;
    const size_t region = region_of(address);
    if ((used_regions_[region / 64] >> (region % 64) & 1) == 0) return RangeLink::none;
    size_t stretch = 0;
    for (size_t size = starts_.size(); size > 1; size -= size / 2) {
      stretch += starts_[stretch + size / 2] <= address ? size / 2 : 0;
    }
    return innermost_[stretch];
  }

  static auto fields(auto& self) {
    return std::tie(self.used_regions_, self.starts_, self.innermost_, self.links_);
  }

 private:
  // A bit for each region fits the first cache, and spares most addresses the search.
  static constexpr unsigned region_bits = 16;

  static size_t region_of(Address address) {
    return address >> (address_bits<Address> - region_bits);
  }

  Table<uint64_t> used_regions_;
  Table<Address> starts_;      // Of the stretches, rising from 0.
  Table<uint32_t> innermost_;  // By stretch.
  Table<RangeLink> links_;     // By block.
};

}  // namespace manymatch
