#include "keys/partition.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "support/bytes.hpp"

namespace manymatch {
namespace {

struct GrowingPartition {
  std::vector<uint32_t> ranks;  // Places in the sorted order.
  uint64_t total_length = 0;
};

// The paper's thresholds, on (longest - shortest) / longest.
double allowed_gap(size_t strings) { return strings < 20'000 ? 0.15 : 0.10; }

bool is_within(const GrowingPartition& longest, const GrowingPartition& shortest, double gap) {
  return static_cast<double>(longest.total_length) * (1 - gap) <=
         static_cast<double>(shortest.total_length);
}

class Partitioner {
 public:
  Partitioner(const PackedStrings& strings, std::span<const uint32_t> sorted, unsigned parts)
      : strings_(strings), sorted_(sorted), parts_(parts) {}

  // Deals the groups of strings that share a first byte, largest first. Going back and forth
  // over the parts leaves less to balance than going round.
  void deal_groups() {
    std::array<std::vector<uint32_t>, 256> groups;
    for (uint32_t rank = 0; rank < sorted_.size(); ++rank) {
      groups[*bytes_of(string_at(rank))].push_back(rank);
    }
    std::ranges::stable_sort(groups, std::greater{}, &std::vector<uint32_t>::size);
    for (size_t turn = 0; turn < groups.size(); ++turn) {
      const size_t step = turn % (2 * parts_.size());
      GrowingPartition& part = parts_[std::min(step, 2 * parts_.size() - 1 - step)];
      for (const uint32_t rank : groups[turn]) add(part, rank);
    }
  }

  void balance() {
    const double gap = allowed_gap(sorted_.size());
    for (bool moved = true; moved;) {
      const auto [shortest, longest] =
          std::ranges::minmax_element(parts_, {}, &GrowingPartition::total_length);
      moved = move_until_within(*longest, *shortest, gap);
    }
  }

  std::vector<std::vector<uint32_t>> take_parts() {
    std::vector<std::vector<uint32_t>> indices;
    for (GrowingPartition& part : parts_) {
      if (parts_.size() > 1) std::ranges::sort(part.ranks);
      for (uint32_t& rank : part.ranks) rank = sorted_[rank];
      indices.push_back(std::move(part.ranks));
    }
    return indices;
  }

 private:
  std::string_view string_at(uint32_t rank) const { return strings_[sorted_[rank]]; }

  void add(GrowingPartition& part, uint32_t rank) {
    part.ranks.push_back(rank);
    part.total_length += string_at(rank).size();
  }

  // Moves strings from the end, so that neighbours in byte order move together and only the
  // prefix at the cut is duplicated. A string moves only if that narrows the gap.
  bool move_until_within(GrowingPartition& from, GrowingPartition& to, double gap) {
    std::vector<uint32_t> too_long;
    const size_t size_before = to.ranks.size();
    while (!from.ranks.empty() && !is_within(from, to, gap)) {
      const uint32_t rank = from.ranks.back();
      from.ranks.pop_back();
      const size_t length = string_at(rank).size();
      if (to.total_length + length >= from.total_length) {
        too_long.push_back(rank);
        continue;
      }
      from.total_length -= length;
      add(to, rank);
    }
    from.ranks.insert(from.ranks.end(), too_long.rbegin(), too_long.rend());
    return to.ranks.size() > size_before;
  }

  const PackedStrings& strings_;
  std::span<const uint32_t> sorted_;
  std::vector<GrowingPartition> parts_;
};

}  // namespace

std::vector<std::vector<uint32_t>> partition_by_first_byte(const PackedStrings& strings,
                                                           std::span<const uint32_t> sorted,
                                                           unsigned parts) {
  Partitioner partitioner(strings, sorted, parts);
  partitioner.deal_groups();
  partitioner.balance();
  return partitioner.take_parts();
}

}  // namespace manymatch
