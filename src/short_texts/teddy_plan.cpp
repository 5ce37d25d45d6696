#include "short_texts/teddy_plan.hpp"

#include <cmath>

#include "searchers/teddy/teddy.hpp"

namespace manymatch {
namespace {

constexpr uint32_t teddy_buckets = 8;
// At this share of positions, candidates cost what the Bloom filter's reads would.
constexpr float most_passing = 0.04F;

// The bytes that a bucket allows at one tap: those whose low and high parts are both in these sets.
struct AllowedBytes {
  uint64_t lows = 0;
  uint64_t highs = 0;
  float share = 0;  // Of the text.
};

using Bucket = std::array<AllowedBytes, window_bytes>;

float pass_rate(const Bucket& bucket) {
  float rate = 1;
  for (const AllowedBytes& tap : bucket) rate *= tap.share;
  return rate;
}

// Gives each literal the window and the bucket that add the least to what passes. The first to come
// cannot see which belong together, so each gets more turns.
class BucketDealer {
 public:
  struct Seat {
    uint32_t offset = 0;
    uint32_t bucket = teddy_buckets;
  };

  BucketDealer(std::span<const LiteralDraft> literals, std::span<const WindowChoices> choices,
               const TrafficModel& model, Target target)
      : literals_(literals),
        model_(model),
        low_bits_(shuffle_bits(target)),
        seats_(literals.size()) {
    const int rounds = literals.size() <= 2 * teddy_buckets ? 1 : 3;
    for (int round = 0; round < rounds; ++round) {
      for (size_t index = 0; index < literals.size(); ++index) {
        take_out(index);
        seat(index, choices[index]);
      }
    }
  }

  std::span<const Seat> seats() const { return seats_; }
  float passing() const {
    float rate = 0;
    for (const Bucket& bucket : buckets_) rate += pass_rate(bucket);
    return rate;
  }

 private:
  // Only what the new parts let in is added up.
  void allow(AllowedBytes& tap, uint8_t byte) const {
    const uint32_t low = byte % (1U << low_bits_);
    // VBMI's one shuffle does not see the high part.
    const uint64_t highs =
        low_bits_ == wide_shuffle_bits ? 0xF : uint64_t{1} << (byte >> low_bits_);
    const auto add_shares = [&](uint64_t lows, uint64_t with_highs) {
      for (; with_highs != 0; with_highs &= with_highs - 1) {
        for (uint64_t left = lows; left != 0; left &= left - 1) {
          tap.share +=
              model_.frequency(std::countr_zero(with_highs) << low_bits_ | std::countr_zero(left));
        }
      }
    };
    add_shares(tap.lows, highs & ~tap.highs);
    tap.highs |= highs;
    add_shares(uint64_t{1} << low & ~tap.lows, tap.highs);
    tap.lows |= uint64_t{1} << low;
  }

  Bucket with_window(Bucket bucket, size_t index, uint32_t offset) const {
    for (uint32_t tap = 0; tap < window_bytes; ++tap) {
      const auto [upper, lower] = literals_[index].spellings_at(offset + tap);
      allow(bucket[tap], upper);
      if (lower != upper) allow(bucket[tap], lower);
    }
    return bucket;
  }

  void seat(size_t index, const WindowChoices& choices) {
    Seat& best = seats_[index];
    float least = HUGE_VALF;
    for (const auto [offset, rate] : choices) {
      for (uint32_t bucket = 0; bucket < teddy_buckets && rate < least; ++bucket) {
        const Bucket& old = buckets_[bucket];
        const float added = rate + pass_rate(with_window(old, index, offset)) - pass_rate(old);
        if (added < least) std::tie(least, best) = std::pair(added, Seat{offset, bucket});
        if (old[0].lows == 0) break;
      }
    }
    buckets_[best.bucket] = with_window(buckets_[best.bucket], index, best.offset);
  }

  void take_out(size_t index) {
    const uint32_t bucket = std::exchange(seats_[index].bucket, teddy_buckets);
    if (bucket == teddy_buckets) return;
    buckets_[bucket] = {};
    for (size_t other = 0; other < seats_.size(); ++other) {
      if (seats_[other].bucket != bucket) continue;
      buckets_[bucket] = with_window(buckets_[bucket], other, seats_[other].offset);
    }
  }

  std::span<const LiteralDraft> literals_;
  const TrafficModel& model_;
  uint32_t low_bits_;
  std::vector<Seat> seats_;
  std::array<Bucket, teddy_buckets> buckets_{};
};

}  // namespace

std::optional<WindowPlan> plan_teddy(std::span<const LiteralDraft> literals,
                                     std::span<const WindowChoices> choices,
                                     const TrafficModel& model, Target target) {
  const BucketDealer dealer(literals, choices, model, target);
  if (dealer.passing() > most_passing) return std::nullopt;
  TeddyProbe probe{};
  std::vector<uint32_t> offsets;
  for (const auto [offset, bucket] : dealer.seats()) {
    for (uint32_t tap = 0; tap < window_bytes; ++tap) {
      for (const uint8_t byte : literals[offsets.size()].spellings_at(offset + tap)) {
        probe.by_six_bits[tap][byte % 64] |= 1 << bucket;
        probe.by_low[tap][byte % 16] |= 1 << bucket;
        probe.by_high[tap][byte / 16] |= 1 << bucket;
      }
    }
    offsets.push_back(offset);
  }
  return WindowPlan{probe, std::move(offsets)};
}

}  // namespace manymatch
