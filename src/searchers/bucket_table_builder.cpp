// A counting sort in two rounds. A large table is far larger than any cache, so entries are first
// dealt into buckets of consecutive buckets, and each bucket is then sorted while it is in one.
#include "searchers/bucket_table_builder.hpp"

#include <numeric>
#include <utility>
#include <vector>

#include "support/stop.hpp"
#include "support/threads.hpp"

namespace manymatch {
namespace {

constexpr uint32_t buckets_per_bucket = 1 << 14;
// Fewer keys than this are dealt faster than a thread starts.
constexpr size_t least_keys_per_share = 16 << 10;

// A candidate tests every entry of its bucket, so a small table affords mostly empty buckets.
size_t buckets_for(size_t entries) {
  constexpr size_t buckets_in_cache = 32 << 10;
  return std::max(entries, std::min(4 * entries, buckets_in_cache));
}

class TableBuilder {
 public:
  TableBuilder(const ChosenWindows& windows, uint32_t check_width, unsigned threads)
      : windows_(windows),
        check_width_(check_width),
        check_mask_(WindowMask(check_width, windows.ignores_ascii_case).words[0]),
        threads_(threads),
        entries_(windows.members.size() * windows.per_key),
        places_in_bucket_(entries_.size()),
        bucket_count_(buckets_for(entries_.size())),
        starts_(bucket_count_ + size_t{1}),
        bucket_starts_(ceil_div(bucket_count_, buckets_per_bucket) + 1) {}

  BucketTable build() {
    deal_into_buckets();
    parallel_for(bucket_starts_.size() - 1, 8, threads_, [&](size_t begin, size_t end) {
      std::vector<BucketEntry> unsorted;
      for (size_t bucket = begin; bucket < end; ++bucket) sort_bucket(bucket, unsorted);
    });
    starts_.back() = entries_.size();
    const auto last = std::ranges::max(windows_.members, {}, &Member::first_offset);
    return {windows_.mask(), check_mask_, last.first_offset + windows_.per_key - 1, starts_,
            entries_};
  }

 private:
  // Each thread takes a share of the keys, and has its own stretch of each bucket.
  void deal_into_buckets() {
    const size_t keys = windows_.members.size();
    const size_t share = std::max(ceil_div(keys, threads_), least_keys_per_share);
    std::vector next_places(ceil_div(keys, share), std::vector<uint32_t>(bucket_starts_.size()));
    const auto for_each_window = [&](const auto& visit) {
      parallel_for(keys, share, threads_, [&](size_t begin, size_t end) {
        visit_windows(begin, end, next_places[begin / share].data(), visit);
      });
    };

    for_each_window([](uint32_t& count, uint32_t, const auto&) { ++count; });
    uint32_t dealt = 0;
    for (size_t bucket = 0; bucket < bucket_starts_.size(); ++bucket) {
      bucket_starts_[bucket] = dealt;
      for (std::vector<uint32_t>& places : next_places)
        dealt += std::exchange(places[bucket], dealt);
    }
    for_each_window([&](uint32_t& place, uint32_t bucket, const BucketEntry& entry) {
      constexpr size_t ahead = 2 * cache_line / sizeof(BucketEntry);
      prefetch(entries_.data() + place + ahead);
      places_in_bucket_[place] = bucket % buckets_per_bucket;
      entries_[place++] = entry;
    });
  }

  void visit_windows(size_t begin, size_t end, uint32_t* by_bucket, const auto& visit) const {
    const WindowMask mask = windows_.mask();
    for (const Member& member : windows_.members.subspan(begin, end - begin)) {
      const PaddedKey padded = member.padded();
      throw_if_stopped(&member - windows_.members.data());
      const auto tail_offset = static_cast<uint8_t>(padded.size() - check_width_);
      const uint16_t head_check = check_of(padded.data(), check_mask_);
      const uint16_t tail_check = check_of(padded.data() + tail_offset, check_mask_);
      const uint32_t offsets_end = member.first_offset + windows_.per_key;
      for (uint32_t offset = member.first_offset; offset < offsets_end; ++offset) {
        // Check the end of the key that the window says less about.
        const bool checks_head = offset > padded.size() - offset - windows_.width;
        const uint32_t bucket =
            scale_hash(hash_window(padded.data() + offset, mask), bucket_count_);
        visit(by_bucket[bucket / buckets_per_bucket], bucket,
              BucketEntry{member.key, static_cast<uint8_t>(offset),
                          checks_head ? uint8_t{0} : tail_offset,
                          checks_head ? head_check : tail_check});
      }
    }
  }

  void sort_bucket(size_t bucket, std::vector<BucketEntry>& unsorted) {
    const size_t first_bucket = bucket * buckets_per_bucket;
    const std::span starts = starts_.subspan(
        first_bucket, std::min<size_t>(buckets_per_bucket, bucket_count_ - first_bucket));
    const uint32_t first = bucket_starts_[bucket];
    const std::span places = places_in_bucket_.subspan(first, bucket_starts_[bucket + 1] - first);
    for (const uint16_t place : places) ++starts[place];
    std::inclusive_scan(starts.begin(), starts.end(), starts.begin(), std::plus{}, first);
    unsorted.assign(entries_.data() + first, entries_.data() + first + places.size());
    for (size_t i = 0; i < places.size(); ++i) entries_[--starts[places[i]]] = unsorted[i];
  }

  const ChosenWindows& windows_;
  uint32_t check_width_;
  uint64_t check_mask_;
  unsigned threads_;
  Buffer<BucketEntry> entries_;
  Buffer<uint16_t> places_in_bucket_;  // Of each entry's bucket.
  uint32_t bucket_count_;
  Buffer<uint32_t> starts_;
  std::vector<uint32_t> bucket_starts_;
};

}  // namespace

Buffer<Member> members_of_length(const KeyTable& keys, uint32_t shortest, uint32_t longest) {
  const Buffer<uint32_t> key_after(keys.spellings.size());  // By pattern; 0 if it is no member.
  size_t count = 0;
  for (uint32_t key = 0; key < keys.size(); ++key) {
    if (keys[key].length < shortest || keys[key].length > longest) continue;
    key_after[keys[key].pattern] = key + 1;
    ++count;
  }
  Buffer<Member> members(count);
  auto member = members.begin();
  for (size_t pattern = 0; pattern < key_after.size(); ++pattern) {
    if (key_after[pattern] == 0) continue;
    const std::string_view usable = keys.spellings[pattern].substr(0, PaddedKey::max_size);
    const bool is_padded =
        keys.spellings.ends[pattern] + max_window_width <= keys.spellings.bytes.size();
    *member++ = {usable.data(), key_after[pattern] - 1, static_cast<uint16_t>(usable.size()), 0,
                 is_padded};
  }
  return members;
}

BucketTable build_bucket_table(const ChosenWindows& windows, uint32_t check_width,
                               unsigned threads) {
  return TableBuilder(windows, check_width, threads).build();
}

}  // namespace manymatch
