// Deals windows into buckets so that as little text as possible passes, and writes the tables.
#include "searchers/teddy/teddy.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <vector>

#include "searchers/cost_model.hpp"
#include "searchers/text_model.hpp"
#include "support/fields.hpp"

namespace manymatch {
namespace {

// For each look-up, a bit for each slot of its table that some windows allow.
using AllowedSlots = std::array<uint64_t, 2 * TeddyShape::most_taps>;

void add_slots(AllowedSlots& slots, const AllowedSlots& more) {
  for (size_t lookup = 0; lookup < slots.size(); ++lookup) slots[lookup] |= more[lookup];
}

// How a shape's look-ups see bytes, with tables of 2^bits slots.
class Lookups {
 public:
  Lookups(const TeddyOrder& order, const TeddyShape& shape, uint32_t bits)
      : order_(order), shape_(shape), bits_(bits), every_slot_(~uint64_t{0} >> (64 - (1 << bits))) {
    for (uint32_t byte = 0; byte < 256; ++byte) {
      low_shares_[low_slot(byte)] += order.frequencies[byte];
      high_shares_[high_slot(byte)] += order.frequencies[byte];
    }
  }

  AllowedSlots slots_of(std::string_view window) const {
    AllowedSlots slots{};
    for (uint32_t tap = 0; tap < shape_.taps; ++tap) {
      uint64_t& low = slots[2 * tap];
      uint64_t& other = slots[2 * tap + 1];
      const bool has_byte = shape_.offsets[tap] < window.size();
      if (!has_byte) low = every_slot_;
      if (!has_byte || shape_.lookups_per_tap() == 1 ||
          (takes_mean(tap) && shape_.offsets[tap + 1] >= window.size())) {
        other = every_slot_;
      }
      if (!has_byte) continue;
      for (const uint8_t byte : spellings(window, tap)) {
        low |= uint64_t{1} << low_slot(byte);
        if (!takes_mean(tap)) other |= uint64_t{1} << high_slot(byte);
        if (other == every_slot_ || !takes_mean(tap)) continue;
        for (const uint8_t next : spellings(window, tap + 1)) {
          other |= uint64_t{1} << low_slot((byte + next + 1) / 2);
        }
      }
    }
    return slots;
  }

  // The share of text that falls in these slots of one look-up.
  float share(uint32_t lookup, uint64_t slots) const {
    if (slots == every_slot_) return 1;
    const bool is_mean = lookup % 2 == 1 && takes_mean(lookup / 2);
    const auto& shares = lookup % 2 == 0 ? low_shares_ : high_shares_;
    float sum = 0;
    for (; slots != 0; slots &= slots - 1) {
      sum += is_mean ? 1.0F / static_cast<float>(1 << bits_) : shares[std::countr_zero(slots)];
    }
    return sum;
  }

  // Unlike a product of shares, this allows for look-ups of one byte depending on each other.
  double pass_rate(const AllowedSlots& slots) const {
    // The low bits of two bytes already say much of their mean.
    constexpr double independence_of_mean = 0.7;
    double rate = 1;
    for (uint32_t tap = 0; tap < shape_.taps; ++tap) {
      const uint64_t other = slots[2 * tap + 1];
      if (takes_mean(tap) || other == every_slot_) {
        rate *= share(2 * tap, slots[2 * tap]) *
                std::pow(share(2 * tap + 1, other), independence_of_mean);
        continue;
      }
      float passing = 0;
      for (uint32_t byte = 0; byte < 256; ++byte) {
        const auto passes = slots[2 * tap] >> low_slot(byte) & other >> high_slot(byte) & 1;
        passing += static_cast<float>(passes) * order_.frequencies[byte];
      }
      rate *= passing;
    }
    return rate;
  }

  uint32_t count() const { return 2 * shape_.taps; }

 private:
  uint32_t low_slot(uint32_t byte) const { return byte % (1U << bits_); }
  uint32_t high_slot(uint32_t byte) const { return byte >> (8 - bits_); }
  bool takes_mean(uint32_t tap) const {
    return shape_.grade == TeddyGrade::low_and_mean && tap + 1 < shape_.taps;
  }
  std::array<uint8_t, 2> spellings(std::string_view window, uint32_t tap) const {
    const auto byte = static_cast<uint8_t>(window[shape_.offsets[tap]]);
    return {byte, order_.ignores_ascii_case ? ascii_upper(byte) : byte};
  }

  const TeddyOrder& order_;
  TeddyShape shape_;
  uint32_t bits_;
  uint64_t every_slot_;
  std::array<float, 1 << wide_shuffle_bits> low_shares_{};
  std::array<float, 1 << wide_shuffle_bits> high_shares_{};
};

// Puts each window in the bucket that it makes the least more permissive. The first to come cannot
// see which belong together, so each then gets another choice.
class BucketDealer {
 public:
  BucketDealer(const Lookups& lookups, std::span<const std::string_view> windows, uint32_t buckets)
      : lookups_(lookups), buckets_(buckets) {
    for (const std::string_view window : windows) {
      windows_.emplace_back().slots = lookups.slots_of(window);
      weigh(windows_.back());
    }
    for (uint32_t window = 0; window < windows_.size(); ++window) place(window);
    if (windows_.size() <= buckets) return;
    for (uint32_t window = 0; window < windows_.size(); ++window) {
      take_out(window);
      place(window);
    }
  }

  uint32_t bucket_of(size_t window) const { return windows_[window].bucket; }

 private:
  struct Weighed {
    AllowedSlots slots{};
    std::array<float, std::tuple_size_v<AllowedSlots>> shares{};
    float product = 0;
  };
  struct Window : Weighed {
    uint32_t bucket = 0;
  };
  struct Bucket : Weighed {
    std::vector<uint32_t> members;
  };

  void weigh(Weighed& each) const {
    each.product = 1;
    for (uint32_t lookup = 0; lookup < lookups_.count(); ++lookup) {
      each.product *= each.shares[lookup] = lookups_.share(lookup, each.slots[lookup]);
    }
  }

  // A window has one slot in most look-ups, so it adds all its share or none.
  float growth(const Bucket& bucket, const Window& window) const {
    float product = 1;
    for (uint32_t lookup = 0; lookup < lookups_.count(); ++lookup) {
      const auto adds = static_cast<float>((window.slots[lookup] & ~bucket.slots[lookup]) != 0);
      product *= std::min(1.0F, bucket.shares[lookup] + adds * window.shares[lookup]);
    }
    return product - bucket.product;
  }

  void place(uint32_t number) {
    Window& window = windows_[number];
    float least = HUGE_VALF;
    for (uint32_t bucket = 0; bucket < buckets_.size(); ++bucket) {
      const float grown = growth(buckets_[bucket], window);
      if (grown < least) std::tie(least, window.bucket) = std::pair(grown, bucket);
    }
    Bucket& bucket = buckets_[window.bucket];
    bucket.members.push_back(number);
    add_slots(bucket.slots, window.slots);
    weigh(bucket);
  }

  void take_out(uint32_t number) {
    Bucket& bucket = buckets_[windows_[number].bucket];
    std::erase(bucket.members, number);
    bucket.slots = {};
    for (const uint32_t member : bucket.members) add_slots(bucket.slots, windows_[member].slots);
    weigh(bucket);
  }

  const Lookups& lookups_;
  std::vector<Window> windows_;
  std::vector<Bucket> buckets_;
};

// Returns the share of text that passes them.
double write_tables(const TeddyOrder& order, const TeddyShape& shape, const BucketDealer& dealer,
                    auto& tables) {
  const uint32_t bits = std::countr_zero(tables[0].size());
  const Lookups lookups(order, shape, bits);
  std::vector<AllowedSlots> buckets(shape.banks * TeddyShape::buckets_per_bank);
  for (size_t window = 0; window < order.windows.size(); ++window) {
    add_slots(buckets[dealer.bucket_of(window)], lookups.slots_of(order.windows[window]));
  }
  double rate = 0;
  for (uint32_t bucket = 0; bucket < buckets.size(); ++bucket) {
    if (buckets[bucket][0] == 0) continue;
    if (bits == shuffle_bits(order.target)) rate += lookups.pass_rate(buckets[bucket]);
    const uint32_t first = Teddy::table_index(shape.taps, bucket / TeddyShape::buckets_per_bank, 0);
    for (uint32_t lookup = 0; lookup < lookups.count(); ++lookup) {
      for (uint64_t slots = buckets[bucket][lookup]; slots != 0; slots &= slots - 1) {
        tables[first + lookup][std::countr_zero(slots)] |= 1
                                                           << bucket % TeddyShape::buckets_per_bank;
      }
    }
  }
  return rate;
}

double write_comparisons(const TeddyOrder& order, Teddy& teddy) {
  assert(order.windows.size() == 1);
  double rate = 1;
  for (uint32_t tap = 0; tap < teddy.shape.taps; ++tap) {
    const auto byte = static_cast<uint8_t>(order.windows[0][teddy.shape.offsets[tap]]);
    const uint8_t case_bit = order.ignores_ascii_case ? byte ^ ascii_upper(byte) : 0;
    teddy.wide[2 * tap].fill(byte);
    teddy.narrow[2 * tap].fill(byte);
    teddy.wide[2 * tap + 1].fill(case_bit);
    teddy.narrow[2 * tap + 1].fill(case_bit);
    rate *= order.frequencies[byte];
  }
  return rate;
}

double true_rate(const TeddyOrder& order) {
  double sum = 0;
  for (const std::string_view window : order.windows) {
    double rate = 1;
    for (const uint8_t byte : window) rate *= order.frequencies[byte];
    sum += rate;
  }
  return sum;
}

}  // namespace

// A look-up is a shuffle and an `and`, which overlap. Its slots are masked first unless they are
// ASCII, and a second one's are worked out.
double TeddyShape::cost(Target target, bool is_ascii) const {
  if (grade == TeddyGrade::equal) return cost::teddy_probe(target, 2 * taps);
  const uint32_t lookups = lookups_per_tap();
  const bool masks = target != Target::avx512_vbmi && !(is_ascii && banks == 1);
  const double per_bank = lookups == 1 ? 1.4 : 4.5;
  return cost::teddy_probe(target, taps * (banks * per_bank + lookups - 1 + masks * lookups));
}

BuiltTeddy build_teddy(const TeddyOrder& order, const TeddyShape& shape) {
  assert(shape.has_kernel());
  Teddy teddy{};
  teddy.shape = shape;
  teddy.is_ascii = std::ranges::all_of(order.windows, [&](std::string_view window) {
    return std::all_of(&shape.offsets[0], &shape.offsets[0] + shape.taps, [&](uint8_t offset) {
      return offset < window.size() && static_cast<uint8_t>(window[offset]) < 0x80;
    });
  });
  double rate = 0;
  if (shape.grade == TeddyGrade::equal) {
    rate = write_comparisons(order, teddy);
  } else {
    const Lookups lookups(order, shape, shuffle_bits(order.target));
    const BucketDealer dealer(lookups, order.windows, shape.banks * TeddyShape::buckets_per_bank);
    rate = write_tables(order, shape, dealer, teddy.narrow) +
           write_tables(order, shape, dealer, teddy.wide);
  }
  return {teddy, std::pow(std::clamp(rate - true_rate(order), 0.0, 1.0), surprise_discount)};
}

void Teddy::check() const {
  require_of_index(shape.grade <= TeddyGrade::low_and_mean && shape.taps >= 1 &&
                   shape.taps <= TeddyShape::most_taps && shape.banks >= 1 &&
                   shape.banks <= TeddyShape::most_banks && shape.has_kernel() &&
                   std::ranges::max(shape.offsets) <= TeddyShape::last_offset &&
                   load<uint8_t>(&is_ascii) <= 1);
}

}  // namespace manymatch
