#include "kmers/repeat_table.hpp"

#include "support/stop.hpp"

namespace manymatch {
namespace {

// The slot that has the k-mer, or else the empty one where it belongs.
size_t slot_of_repeat(std::span<const kmers::TaggedPlace> slots, const KmerList& list,
                      const char* kmer, uint64_t hash) {
  size_t slot = kmers::cell_of(hash, slots.size());
  for (; !slots[slot].empty(); slot = slot + 1 == slots.size() ? 0 : slot + 1) {
    if (!slots[slot].may_have(hash)) continue;
    const char* const listed = &list.forward[slots[slot].place()];
    if (kmers::common_prefix(kmer, listed, list.length) == list.length) break;
  }
  return slot;
}

}  // namespace

std::optional<uint32_t> RepeatTable::find(const KmerList& list, std::string_view kmer) const {
  const auto found = slots[slot_of_repeat(slots, list, kmer.data(), kmers::hash_of(kmer))];
  return found.empty() ? std::nullopt : std::optional(found.place());
}

RepeatTable build_repeat_table(const KmerList& list, std::span<const Range> places) {
  size_t count = 0;
  for (const Range range : places) count += range.size();
  const Buffer<kmers::TaggedPlace> slots(count + count / 4 + 1);
  std::vector<RepeatTable::Copy> copies;
  const bool keeps_copies = list.has_numbers();
  size_t steps = 0;
  for (const Range range : places) {
    kmers::for_each_hashed(
        range.size(), std::span(slots),
        [&](size_t kmer) { return kmers::hash_of(list.window(range.begin + kmer, list.length)); },
        [&](size_t kmer, uint64_t hash, size_t) {
          throw_if_stopped(steps++);
          const uint32_t place = range.begin + kmer;
          kmers::TaggedPlace& slot = slots[slot_of_repeat(slots, list, &list.forward[place], hash)];
          if (slot.empty()) {
            slot = {place, hash};
          } else if (keeps_copies) {
            copies.push_back({slot.place(), place});
          }
        });
  }
  std::sort(copies.begin(), copies.end(), [&](RepeatTable::Copy one, RepeatTable::Copy other) {
    throw_if_stopped(steps++);
    return std::pair(one.first, one.later) < std::pair(other.first, other.later);
  });
  return {slots, Table<RepeatTable::Copy>(std::move(copies))};
}

}  // namespace manymatch
