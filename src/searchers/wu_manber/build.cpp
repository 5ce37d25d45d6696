#include <cmath>

#include "searchers/bucket_table_builder.hpp"
#include "searchers/cost_model.hpp"
#include "searchers/searcher_of.hpp"
#include "searchers/wu_manber/wu_manber.hpp"
#include "support/stop.hpp"

namespace manymatch {
namespace {

// The shortest key of each table. Under 4 bytes no gram tells a large set's keys apart, and from
// 8 on a window is long enough to skip.
constexpr std::array<uint32_t, 5> length_classes{1, 2, 4, 8, UINT32_MAX};

// More grams than this fill the largest table, and a longer window gains nothing.
constexpr size_t most_grams = size_t{1} << 22;

uint32_t window_length(size_t keys, uint32_t shortest) {
  return std::min<size_t>(std::clamp<size_t>(most_grams / keys, 16, max_window_offset), shortest);
}

// The paper's B = log(2km) to the base of the alphabet's size, with a margin for uneven text.
uint32_t gram_width(size_t keys, uint32_t window, double alphabet_size) {
  const double width = std::log(8.0 * keys * window) / std::log(std::max(alphabet_size, 2.0));
  return std::min({static_cast<uint32_t>(std::ceil(width)), window, 8U});
}

// Eight slots for each gram, so that most of the text gets the longest shift.
uint32_t index_bits_for(size_t grams) {
  return std::bit_width(std::clamp<size_t>(8 * grams, 1024, most_grams));
}

// For each byte of text. A step ends at the nearest of the keys' grams that shares its slot. Text
// reaches no more slots than its alphabet can spell grams, so on runs of a letter nothing is
// skipped.
double cost_of_table(size_t keys, uint32_t shortest, double alphabet_size) {
  const uint32_t window = window_length(keys, shortest);
  const uint32_t gram = gram_width(keys, window, alphabet_size);
  const uint32_t grams = window - gram + 1;
  const auto slots = static_cast<double>(size_t{1} << index_bits_for(keys * grams));
  const double per_slot =
      static_cast<double>(keys * grams) / std::min(slots, std::pow(alphabet_size, gram));
  const double shift = std::max(1.0, grams * -std::expm1(-per_slot) / per_slot);
  const double per_step = cost::shift_step + cost::table_read(slots) +
                          std::min(1.0, per_slot / grams) * (cost::candidate + cost::bucket_entry);
  return cost::skipped_byte + per_step / shift;
}

ShiftTable build_shift_table(const KeyTable& keys, std::span<Member> members, TextModel& model,
                             unsigned threads) {
  const uint32_t window = window_length(
      members.size(), std::ranges::min(members, {}, &Member::usable_size).usable_size);
  const uint32_t gram = gram_width(members.size(), window, model.alphabet_size());
  const uint32_t grams = window - gram + 1;

  model.count_windows(gram);
  // What goes into the buckets is the last gram of each window.
  for (Member& member : members) {
    throw_if_stopped(&member - members.data());
    const WindowRates rates = model.rates(member.padded(), gram);
    const float* const all = rates.at.data();
    member.first_offset =
        static_cast<uint8_t>(std::min_element(all + grams - 1, all + rates.size) - all);
  }

  ShiftTable table;
  table.longest_shift = grams;
  table.index_bits = index_bits_for(members.size() * grams);
  table.buckets = build_bucket_table({members, gram, 1, keys.ignores_ascii_case},
                                     std::min(window, 8U), threads);
  const Buffer<uint8_t> shifts(size_t{1} << table.index_bits);
  std::ranges::fill(shifts, grams);
  for (const Member& member : members) {
    const PaddedKey padded = member.padded();
    for (uint32_t distance = 0; distance < grams; ++distance) {
      uint8_t& shift = shifts[table.index_of(padded.data() + member.first_offset - distance)];
      shift = std::min<uint8_t>(shift, distance);
    }
  }
  table.shifts = shifts;
  return table;
}

WuManber build_wu_manber(const KeyTable& keys, TextModel& model, unsigned threads) {
  WuManber engine;
  for (size_t i = 0; i + 1 < length_classes.size(); ++i) {
    const auto members = members_of_length(keys, length_classes[i], length_classes[i + 1] - 1);
    if (!members.empty()) engine.tables.push_back(build_shift_table(keys, members, model, threads));
  }
  return engine;
}

}  // namespace

std::optional<Offer> WuManber::offer(BuildContext& context) {
  std::array<size_t, length_classes.size()> counts{};
  std::array<uint32_t, length_classes.size()> shortest{};
  shortest.fill(UINT32_MAX);
  for (const Key& key : context.keys.keys) {
    const size_t table = std::min<size_t>(std::bit_width(key.length), counts.size() - 1) - 1;
    ++counts[table];
    shortest[table] = std::min(shortest[table], key.length);
  }
  double cost = 0;
  for (size_t table = 0; table < counts.size(); ++table) {
    if (counts[table] == 0) continue;
    cost += cost_of_table(counts[table], shortest[table], context.model().alphabet_size());
  }
  // Its grams are narrow, so text that resembles the keys stops it at most of them.
  return Offer{cost, cost::grams_in_like_text * cost, [&context] {
                 return make_searcher(
                     build_wu_manber(context.keys, context.model(), context.options.threads));
               }};
}

template SearcherKind kind_of<WuManber>();

}  // namespace manymatch
