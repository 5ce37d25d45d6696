#include "searchers/teddy/trainer.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "support/stop.hpp"

namespace manymatch {
namespace {

// This many keys are placed with care, and shape the buckets for the rest.
constexpr size_t most_studied_keys = 1024;
// A position that holds a key's window goes further through the filter than a false one.
constexpr float own_weight = 2;

struct Seat {
  uint32_t offset;
  uint32_t bucket;
};

// Calls visit(byte) on what the text may have at this tap.
void for_each_spelling(TrainingKey key, size_t offset, const auto& visit) {
  const auto byte = static_cast<uint8_t>(key.bytes[offset]);
  visit(byte);
  if (key.ignores_ascii_case && ascii_lower(byte) != ascii_upper(byte)) visit(byte ^ 0x20);
}

constexpr uint32_t most_buckets = 2 * TeddyShape::buckets_per_bank;

// A number for each bucket, so that a key is tried in all of them with a few vector operations.
using ByBucket = std::array<float, most_buckets>;

// One value of a byte's low or high part, at one tap.
struct Part {
  ByBucket is_missing;  // 1 or 0.
  ByBucket gain;        // The share of text that has this part, and another that the bucket allows.
  std::array<uint32_t, most_buckets> keys;
  uint32_t buckets;  // A bit for each that has any.
};

// A bucket allows the bytes whose low and high parts its keys both have at that tap.
struct Tap {
  std::array<Part, 64> lows;
  std::array<Part, 16> highs;
  Part ended;      // Keys that end before the tap. With one, a bucket allows any byte.
  ByBucket share;  // Of the text, apart from that.

  float passing(float its_share, uint32_t bucket) const {
    return 1 + ended.is_missing[bucket] * (its_share - 1);
  }
};

class Trainer {
 public:
  explicit Trainer(const TeddyTraining& training)
      : buckets_(training.shape.banks * TeddyShape::buckets_per_bank),
        highs_(training.shape.grade == TeddyGrade::low_and_high ? 16 : 1),
        lows_(highs_ > 1 ? 16 : 1 << shuffle_bits(training.target)),
        taps_(training.shape.taps) {
    assert(buckets_ <= most_buckets);
    for (uint32_t byte = 0; byte < 256; ++byte) {
      shares_[high_of(byte)][low_of(byte)] += training.frequencies[byte];
    }
    for (Tap& tap : taps_) {
      for (Part& part : tap.lows) part.is_missing.fill(1);
      for (Part& part : tap.highs) part.is_missing.fill(1);
      tap.ended.is_missing.fill(1);
    }
  }

  // The seat that adds the least to what passes.
  Seat best_seat(TrainingKey key, const WindowChoices& choices) const {
    const ByBucket before = pass_rates();
    Seat best{};
    float least = HUGE_VALF;
    for (const auto [offset, rate] : choices) {
      if (own_weight * rate >= least) continue;
      const ByBucket after = pass_rates_with(key.bytes.substr(offset));
      for (uint32_t bucket = 0; bucket < buckets_; ++bucket) {
        const float added = own_weight * rate + after[bucket] - before[bucket];
        if (added < least) std::tie(least, best) = std::pair(added, Seat{offset, bucket});
      }
    }
    return best;
  }

  // The rarest of the seats that add nothing, if its rate is under `least`.
  std::optional<Seat> free_seat(TrainingKey key, const WindowChoices& choices, float least) const {
    std::optional<Seat> best;
    for (const auto [offset, rate] : choices) {
      uint32_t buckets = rate < least ? UINT32_MAX : 0;
      for (uint32_t at = offset; at < offset + taps_.size() && buckets != 0; ++at) {
        const Tap& tap = taps_[at - offset];
        const auto having = [&](uint8_t byte) {
          return tap.lows[low_of(byte)].buckets & tap.highs[high_of(byte)].buckets;
        };
        buckets &= tap.ended.buckets | (at < key.bytes.size() ? having(key.bytes[at]) : 0);
      }
      if (buckets == 0) continue;
      least = rate;
      best = {offset, static_cast<uint32_t>(std::countr_zero(buckets))};
    }
    return best;
  }

  // A change of 1 seats the key, and -1 takes it out.
  void count(TrainingKey key, Seat seat, int change) {
    const uint32_t bucket = seat.bucket;
    const auto flips = [&](Part& part) {
      if ((part.keys[bucket] += change) != (change > 0 ? 1 : 0)) return false;
      part.is_missing[bucket] = change > 0 ? 0 : 1;
      part.buckets ^= 1U << bucket;
      return true;
    };
    const auto sign = static_cast<float>(change);
    for (uint32_t at = seat.offset; at < seat.offset + taps_.size(); ++at) {
      Tap& tap = taps_[at - seat.offset];
      if (at >= key.bytes.size()) {
        flips(tap.ended);
        continue;
      }
      for_each_spelling(key, at, [&](uint8_t byte) {
        const uint32_t low = low_of(byte);
        const uint32_t high = high_of(byte);
        if (flips(tap.highs[high])) {
          tap.share[bucket] += sign * tap.highs[high].gain[bucket];
          for (uint32_t each = 0; each < lows_; ++each)
            tap.lows[each].gain[bucket] += sign * shares_[high][each];
        }
        if (flips(tap.lows[low])) {
          tap.share[bucket] += sign * tap.lows[low].gain[bucket];
          for (uint32_t each = 0; each < highs_; ++each)
            tap.highs[each].gain[bucket] += sign * shares_[each][low];
        }
      });
    }
  }

  float passing() const {
    const ByBucket rates = pass_rates();
    return std::reduce(rates.begin(), rates.end());
  }

 private:
  uint32_t low_of(uint8_t byte) const { return byte & (lows_ - 1); }
  uint32_t high_of(uint8_t byte) const { return byte / 16 & (highs_ - 1); }

  ByBucket pass_rates() const {
    ByBucket rates;
    rates.fill(1);
    for (const Tap& tap : taps_) {
      for (uint32_t bucket = 0; bucket < most_buckets; ++bucket)
        rates[bucket] *= tap.passing(tap.share[bucket], bucket);
    }
    return rates;
  }

  // If each bucket had this window too. A letter's other case is left out, as the rarer one.
  ByBucket pass_rates_with(std::string_view window) const {
    ByBucket rates;
    rates.fill(1);
    for (size_t at = 0; at < std::min(window.size(), taps_.size()); ++at) {
      const Tap& tap = taps_[at];
      const Part& low = tap.lows[low_of(window[at])];
      const Part& high = tap.highs[high_of(window[at])];
      const float own = shares_[high_of(window[at])][low_of(window[at])];
      for (uint32_t bucket = 0; bucket < most_buckets; ++bucket) {
        const float share =
            tap.share[bucket] + low.is_missing[bucket] * low.gain[bucket] +
            high.is_missing[bucket] * (high.gain[bucket] + low.is_missing[bucket] * own);
        rates[bucket] *= tap.passing(share, bucket);
      }
    }
    return rates;
  }

  uint32_t buckets_;
  uint32_t highs_;
  uint32_t lows_;
  std::array<std::array<float, 64>, 16> shares_{};  // By high part, and then by low.
  std::vector<Tap> taps_;
};

void write_key(TrainingKey key, Seat seat, Teddy& teddy) {
  const auto bit = static_cast<uint8_t>(1 << seat.bucket % TeddyShape::buckets_per_bank);
  for (uint32_t tap = 0; tap < teddy.shape.taps; ++tap) {
    const uint32_t low =
        Teddy::table_index(teddy.shape.taps, seat.bucket / TeddyShape::buckets_per_bank, tap);
    const auto allow = [&](uint8_t byte) {
      teddy.narrow[low][byte % 16] |= bit;
      teddy.narrow[low + 1][byte / 16] |= bit;
      teddy.wide[low][byte % 64] |= bit;
      teddy.wide[low + 1][byte / 4] |= bit;
      teddy.is_ascii &= byte < 0x80;
    };
    if (seat.offset + tap < key.bytes.size()) {
      for_each_spelling(key, seat.offset + tap, allow);
    } else if (!std::ranges::all_of(teddy.wide[low + 1],
                                    [&](uint8_t buckets) { return (buckets & bit) != 0; })) {
      for (uint32_t byte = 0; byte < 256; ++byte) allow(byte);
    }
  }
}

struct Pupil {
  TrainingKey key;
  WindowChoices choices;
  Seat seat{};
};

// The first keys cannot see which belong together, so each gets a second turn.
void study(std::span<Pupil> pupils, Trainer& trainer) {
  std::vector<Pupil*> order;
  for (Pupil& pupil : pupils) order.push_back(&pupil);
  std::ranges::stable_sort(order, {}, [](const Pupil* pupil) { return pupil->choices.size(); });
  const int rounds = pupils.size() <= 2 * TeddyShape::buckets_per_bank ? 1 : 2;
  for (int round = 0; round < rounds; ++round) {
    for (Pupil* const pupil : order) {
      if (round > 0) trainer.count(pupil->key, pupil->seat, -1);
      pupil->seat = trainer.best_seat(pupil->key, pupil->choices);
      trainer.count(pupil->key, pupil->seat, 1);
    }
  }
}

}  // namespace

std::optional<TrainedTeddy> train_teddy(const TeddyTraining& training) {
  const size_t step = ceil_div(training.key_count, most_studied_keys);
  std::vector<Pupil> pupils(ceil_div(training.key_count, step));
  for (size_t index = 0; index < pupils.size(); ++index) {
    pupils[index].key = training.describe(index * step, pupils[index].choices);
  }
  Trainer trainer(training);
  study(pupils, trainer);

  TrainedTeddy trained{{}, {}};
  trained.teddy.shape = training.shape;
  trained.teddy.is_ascii = true;
  WindowChoices choices;
  // All the keys together may add this share of positions to spare the search for better seats.
  const float tolerance = 0.01F / static_cast<float>(training.key_count);
  for (size_t index = 0; index < training.key_count; ++index) {
    throw_if_stopped(index);
    if (index % 256 == 0 && trainer.passing() > training.most_passing) return std::nullopt;
    TrainingKey key = pupils[index / step].key;
    Seat seat = pupils[index / step].seat;
    if (index % step != 0) {
      choices.clear();
      key = training.describe(index, choices);
      const float rarest = std::ranges::min(choices, {}, &WindowChoice::rate).rate;
      const std::optional<Seat> free = trainer.free_seat(key, choices, rarest + tolerance);
      seat = free ? *free : trainer.best_seat(key, choices);
      if (!free) trainer.count(key, seat, 1);
    }
    write_key(key, seat, trained.teddy);
    trained.offsets.push_back(seat.offset);
  }
  return trained;
}

}  // namespace manymatch
