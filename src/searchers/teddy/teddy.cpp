// Deals windows into buckets so that as little text as possible passes, and writes the tables.
#include "searchers/teddy/teddy.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <numeric>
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

  // The share of text that falls in one slot of a look-up, and in several.
  float share_of_slot(uint32_t lookup, uint32_t slot) const {
    if (lookup % 2 == 0) return low_shares_[slot];
    return takes_mean(lookup / 2) ? 1.0F / static_cast<float>(1 << bits_) : high_shares_[slot];
  }
  float share(uint32_t lookup, uint64_t slots) const {
    if (slots == every_slot_) return 1;
    float sum = 0;
    for_each_bit(slots, [&](uint32_t slot) { sum += share_of_slot(lookup, slot); });
    return sum;
  }
  bool is_every_slot(uint64_t slots) const { return slots == every_slot_; }

  // Unlike a product of shares, this allows for look-ups of one byte depending on each other.
  double pass_rate(const AllowedSlots& slots) const {
    // The low bits of two bytes already say much of their mean.
    constexpr double independence_of_mean = 0.7;
    double rate = 1;
    double rate_of_means = 1;
    for (uint32_t tap = 0; tap < shape_.taps; ++tap) {
      const uint64_t other = slots[2 * tap + 1];
      if (takes_mean(tap) || other == every_slot_) {
        rate *= share(2 * tap, slots[2 * tap]);
        rate_of_means *= share(2 * tap + 1, other);
        continue;
      }
      float passing = 0;
      for_each_bit(other, [&](uint32_t high) {
        for (uint32_t byte = high << (8 - bits_); high_slot(byte) == high; ++byte) {
          passing +=
              static_cast<float>(slots[2 * tap] >> low_slot(byte) & 1) * order_.frequencies[byte];
        }
      });
      rate *= passing;
    }
    return rate * std::pow(rate_of_means, independence_of_mean);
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
  BucketDealer(const Lookups& lookups, std::span<const std::string_view> windows, uint32_t banks)
      : lookups_(lookups), banks_(banks), windows_(windows.size()), states_(lookups.count()) {
    for (size_t number = 0; number < windows.size(); ++number) {
      windows_[number].slots = lookups.slots_of(windows[number]);
      place(windows_[number]);
    }
    // No second choice saves a shape that passes this much.
    constexpr float hopeless_rate = 0.2F;
    if (windows.size() <= banks * bank_size) return;
    if (std::reduce(rates_.begin(), rates_.end()) > hopeless_rate) return;
    for (Window& window : windows_) {
      count(window, -1);
      place(window);
    }
  }

  uint32_t bucket_of(size_t window) const { return windows_[window].bucket; }
  const AllowedSlots& slots_of(size_t window) const { return windows_[window].slots; }

 private:
  static constexpr uint32_t bank_size = TeddyShape::buckets_per_bank;
  static constexpr uint32_t most_buckets = TeddyShape::most_banks * bank_size;

  // A window is tried in four buckets at once.
  using Four = float __attribute__((vector_size(16)));
  using FourBits = uint32_t __attribute__((vector_size(16)));
  using ByBucket = std::array<float, most_buckets>;

  struct Window {
    AllowedSlots slots;
    uint32_t bucket;
  };

  struct LookupState {
    ByBucket shares;  // Of the text, in the slots that the bucket allows. Any over 1 counts as 1.
    std::array<uint32_t, 1 << wide_shuffle_bits> buckets_by_slot;  // A bit for each.
    std::array<std::array<uint16_t, most_buckets>, 1 << wide_shuffle_bits> windows_by_slot;
  };

  // A window has one slot in most look-ups, so it adds all its share or none.
  void place(Window& window) {
    constexpr Four none{};
    constexpr Four all = none + 1;
    std::array<Four, most_buckets / 4> rates;
    rates.fill(all);
    for (uint32_t lookup = 0; lookup < states_.size(); ++lookup) {
      if (lookups_.is_every_slot(window.slots[lookup])) continue;
      const LookupState& state = states_[lookup];
      uint32_t lacking = 0;
      float added = 0;
      for_each_bit(window.slots[lookup], [&](uint32_t slot) {
        lacking |= ~state.buckets_by_slot[slot];
        added += lookups_.share_of_slot(lookup, slot);
      });
      for (size_t four = 0; four < banks_ * bank_size / 4; ++four, lacking >>= 4) {
        const Four share = load<Four>(&state.shares[4 * four]) +
                           ((FourBits{1, 2, 4, 8} & lacking) != 0 ? none + added : none);
        rates[four] *= share < all ? share : all;
      }
    }
    float least = HUGE_VALF;
    for (uint32_t bucket = 0; bucket < banks_ * bank_size; ++bucket) {
      const float growth = rates[bucket / 4][bucket % 4] - rates_[bucket];
      if (growth < least) std::tie(least, window.bucket) = std::pair(growth, bucket);
    }
    count(window, 1);
  }

  // A change of 1 puts the window in its bucket, and -1 takes it out.
  void count(const Window& window, int change) {
    const auto sign = static_cast<float>(change);
    float rate = 1;
    for (uint32_t lookup = 0; lookup < states_.size(); ++lookup) {
      LookupState& state = states_[lookup];
      float& share = state.shares[window.bucket];
      if (lookups_.is_every_slot(window.slots[lookup])) {
        share += sign;
      } else {
        for_each_bit(window.slots[lookup], [&](uint32_t slot) {
          if ((state.windows_by_slot[slot][window.bucket] += change) != (change > 0 ? 1 : 0))
            return;
          state.buckets_by_slot[slot] ^= 1U << window.bucket;
          share += sign * lookups_.share_of_slot(lookup, slot);
        });
      }
      rate *= std::min(share, 1.0F);
    }
    rates_[window.bucket] = rate;
  }

  const Lookups& lookups_;
  size_t banks_;
  std::vector<Window> windows_;
  std::vector<LookupState> states_;
  ByBucket rates_{};  // The share of text that each passes.
};

// Returns the share of text that passes them.
double write_tables(const TeddyOrder& order, const TeddyShape& shape, const BucketDealer& dealer,
                    auto& tables) {
  const uint32_t bits = std::countr_zero(tables[0].size());
  const Lookups lookups(order, shape, bits);
  const bool is_dealt_for = bits == shuffle_bits(order.target);
  std::vector<AllowedSlots> buckets(shape.banks * TeddyShape::buckets_per_bank);
  for (size_t window = 0; window < order.windows.size(); ++window) {
    add_slots(buckets[dealer.bucket_of(window)],
              is_dealt_for ? dealer.slots_of(window) : lookups.slots_of(order.windows[window]));
  }
  double rate = 0;
  for (uint32_t bucket = 0; bucket < buckets.size(); ++bucket) {
    if (buckets[bucket][0] == 0) continue;
    if (is_dealt_for) rate += lookups.pass_rate(buckets[bucket]);
    const uint32_t first = Teddy::table_index(shape.taps, bucket / TeddyShape::buckets_per_bank, 0);
    const uint8_t bit = 1 << bucket % TeddyShape::buckets_per_bank;
    for (uint32_t lookup = 0; lookup < lookups.count(); ++lookup) {
      for_each_bit(buckets[bucket][lookup],
                   [&](uint32_t slot) { tables[first + lookup][slot] |= bit; });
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
    const BucketDealer dealer(lookups, order.windows, shape.banks);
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
