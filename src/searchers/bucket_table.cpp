// Each step is a separate loop over a batch, with no unpredictable branch, so that its cache
// misses overlap.
#include "searchers/bucket_table.hpp"

#include <utility>

#include "searchers/cost_model.hpp"
#include "support/threads.hpp"

namespace manymatch {
namespace {

// The entries of a candidate's bucket that are still to be tested.
struct Lead {
  uint32_t position;
  uint32_t entry;
  uint32_t end;
};

// Most buckets are short and of unpredictable length, so all leads advance an entry a round. Few
// last this many rounds, and those are then followed to their ends one by one.
constexpr uint32_t shared_rounds = 6;

class LeadFollower {
 public:
  LeadFollower(const BucketTable& table, KeyComparer& comparer)
      : table_(table), comparer_(comparer) {}

  void follow(std::span<Lead> leads) {
    for (uint32_t round = 0; round < shared_rounds && !leads.empty(); ++round) {
      leads = test_next_entries(leads);
    }
    for (const Lead& lead : leads) {
      for (uint32_t entry = lead.entry; entry < lead.end; entry += longest_run) {
        if (comparer_.budget().is_exhausted()) return;
        test_run(lead.position, entry, std::min(lead.end - entry, longest_run));
      }
    }
    comparer_.compare({suspects_.data(), size_});
  }

 private:
  static constexpr uint32_t longest_run = 256;

  // Always writes the suspect, and returns whether it is to be kept.
  static bool test(const BucketEntry& entry, const uint8_t* text, uint32_t position,
                   uint64_t check_mask, Hit& suspect) {
    const ptrdiff_t start = ptrdiff_t{position} - entry.window_offset;
    const bool passes = check_of(text + start + entry.check_offset, check_mask) == entry.check;
    suspect = {static_cast<uint32_t>(start), entry.key};
    return passes;
  }

  std::span<Lead> test_next_entries(std::span<Lead> leads) {
    Hit* suspect = room_for(leads.size());
    const BucketEntry* const entries = table_.entries.data();
    const uint8_t* const text = comparer_.block().text;
    const uint64_t check_mask = table_.check_mask;
    size_t kept = 0;
    for (const Lead lead : leads) {
      suspect += test(entries[lead.entry], text, lead.position, check_mask, *suspect);
      leads[kept] = {lead.position, lead.entry + 1, lead.end};
      kept += lead.entry + 1 < lead.end;
    }
    size_ = suspect - suspects_.data();
    return leads.first(kept);
  }

  void test_run(uint32_t position, uint32_t first, uint32_t count) {
    Hit* suspect = room_for(count);
    const uint8_t* const text = comparer_.block().text;
    const uint64_t check_mask = table_.check_mask;
    for (const BucketEntry& entry : table_.entries.subspan(first, count)) {
      suspect += test(entry, text, position, check_mask, *suspect);
    }
    size_ = suspect - suspects_.data();
  }

  Hit* room_for(size_t tests) {
    comparer_.budget().spend(cost::bucket_entry * static_cast<double>(tests));
    if (size_ + tests > suspects_.size()) {
      comparer_.compare({suspects_.data(), std::exchange(size_, 0)});
    }
    return suspects_.data() + size_;
  }

  const BucketTable& table_;
  KeyComparer& comparer_;
  size_t size_ = 0;
  std::array<Hit, KeyComparer::batch_size> suspects_;
};

}  // namespace

void BucketTable::look_up_batch(std::span<const uint32_t> positions, KeyComparer& comparer) const {
  const uint8_t* const text = comparer.block().text;
  const WindowMask mask = window_mask;
  const uint32_t* const bucket_starts = starts.data();
  const BucketEntry* const first_entry = entries.data();
  const uint32_t bucket_total = bucket_count();
  comparer.budget().spend(cost::candidate * static_cast<double>(positions.size()));

  std::array<uint32_t, KeyComparer::batch_size> buckets;
  for (size_t i = 0; i < positions.size(); ++i) {
    buckets[i] = scale_hash(hash_window(text + positions[i], mask), bucket_total);
    prefetch(bucket_starts + buckets[i]);
  }

  std::array<Lead, KeyComparer::batch_size> leads;
  size_t size = 0;
  for (size_t i = 0; i < positions.size(); ++i) {
    const uint32_t* const bucket = bucket_starts + buckets[i];
    const Lead lead{positions[i], bucket[0], bucket[1]};
    prefetch(first_entry + lead.entry);
    leads[size] = lead;
    size += lead.entry < lead.end;
  }
  LeadFollower(*this, comparer).follow({leads.data(), size});
}

// An entry's offsets cannot leave the text's margins, and its key is compared before it is a hit.
void BucketTable::check(const KeyTable& keys, unsigned threads) const {
  require_of_index(last_window_offset <= max_window_offset && starts.size() >= 2 &&
                   starts.size() <= UINT32_MAX && starts.back() == entries.size() &&
                   entries.size() <= UINT32_MAX - KeyComparer::batch_size);
  parallel_for(bucket_count(), items_per_check, threads, [&](size_t begin, size_t end) {
    require_of_index(std::ranges::is_sorted(starts.subspan(begin, end - begin + 1)));
  });
  parallel_for(entries.size(), items_per_check, threads, [&](size_t begin, size_t end) {
    const auto has_key = [count = keys.size()](const BucketEntry& each) {
      return each.key < count;
    };
    require_of_index(std::ranges::all_of(entries.subspan(begin, end - begin), has_key));
  });
}

}  // namespace manymatch
