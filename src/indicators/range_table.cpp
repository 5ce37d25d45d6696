#include "indicators/range_table.hpp"

#include <algorithm>

#include "manymatch/error.hpp"

namespace manymatch {
namespace {

// Outer blocks come before those within them, and equal ones by falling pattern.
template <class Entry>
std::vector<Entry> sorted_blocks(const std::vector<Entry>& entries) {
  std::vector<Entry> blocks;
  for (const auto& [range, pattern] : entries) {
    for (auto first = range.first;; first = blocks.back().range.last + 1) {
      auto free = ~first & (first - 1);
      while (free > range.last - first) free >>= 1;
      blocks.push_back({{first, first | free}, pattern});
      if ((first | free) == range.last) break;
    }
  }
  std::ranges::sort(blocks, [](const Entry& one, const Entry& other) {
    return std::tie(one.range.first, other.range.last, other.pattern) <
           std::tie(other.range.first, one.range.last, one.pattern);
  });
  return blocks;
}

}  // namespace

template <class Address>
RangeTable<Address>::RangeTable(const std::vector<Entry>& entries) {
  constexpr uint32_t no_block = RangeLink::none;
  if (entries.empty()) return;
  const std::vector<Entry> blocks = sorted_blocks(entries);
  if (blocks.size() >= no_block)
    throw Error(ErrorCode::limit_exceeded, "there are too many ranges");

  std::vector<uint64_t> used_regions((size_t{1} << region_bits) / 64);
  std::vector<Address> starts{0};
  std::vector<uint32_t> innermost{no_block};
  std::vector<RangeLink> links;
  uint32_t open = no_block;
  const auto start_stretch = [&](Address start) {
    if (start != starts.back()) starts.push_back(start);
    innermost.resize(starts.size());
    innermost.back() = open;
  };
  const auto close_blocks_before = [&](Address address) {
    while (open != no_block && blocks[open].range.last < address) {
      const Address next = blocks[open].range.last + 1;
      open = links[open].outer;
      start_stretch(next);
    }
  };
  for (const auto& [range, pattern] : blocks) {
    close_blocks_before(range.first);
    for (size_t region = region_of(range.first);
         open == no_block && region <= region_of(range.last); ++region) {
      used_regions[region / 64] |= uint64_t{1} << (region % 64);
    }
    links.push_back({pattern, open,
                     open == no_block ? pattern : std::min(pattern, links[open].lowest_pattern)});
    open = links.size() - 1;
    start_stretch(range.first);
  }
  close_blocks_before(~Address{0});

  used_regions_ = Table<uint64_t>(std::move(used_regions));
  starts_ = Table<Address>(std::move(starts));
  innermost_ = Table<uint32_t>(std::move(innermost));
  links_ = Table<RangeLink>(std::move(links));
}

template class RangeTable<Ipv4>;
template class RangeTable<Ipv6>;

}  // namespace manymatch
