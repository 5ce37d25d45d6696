#include "short_texts/traffic_model.hpp"

#include <algorithm>

#include "short_texts/typical_traffic.hpp"
#include "support/bytes.hpp"

namespace manymatch {

TrafficModel::TrafficModel(std::string_view sample, double random_share)
    : per_sighting_(static_cast<float>((1 - random_share) / static_cast<double>(sample.size()))) {
  frequencies_.fill(static_cast<float>(random_share / 256));
  for (size_t at = 0; at < sample.size(); ++at) {
    const uint8_t* const bytes = bytes_of(sample) + at;
    frequencies_[*bytes] += per_sighting_;
    ++folded_counts_[ascii_lower(*bytes)];
    for (size_t count = 2; count <= std::min<size_t>(4, sample.size() - at); ++count) {
      ++counts_[count - 2][slot_of(bytes, count)];
    }
  }
}

const TrafficModel& TrafficModel::usual() {
  // Much of any link's traffic is compressed or encrypted.
  static const TrafficModel model(typical_traffic, 0.4);
  return model;
}

uint32_t TrafficModel::slot_of(const uint8_t* bytes, size_t count) {
  uint32_t word = 0;
  for (size_t at = 0; at < count; ++at) word = word << 8 | ascii_lower(bytes[at]);
  return word * 0x9E3779B1U >> (32 - hash_bits);
}

// Each byte's chance is estimated from ever longer runs of those before it. A run that the sample
// has seldom seen says little, and leaves the last estimate nearly as it was.
float TrafficModel::rate(const uint8_t* window) const {
  constexpr float weight_of_last_estimate = 6;
  float rate = 1;
  for (size_t at = 0; at < 4; ++at) {
    const uint8_t lower = ascii_lower(window[at]);
    const uint8_t upper = ascii_upper(window[at]);
    float chance = frequencies_[lower] + (upper == lower ? 0 : frequencies_[upper]);
    for (size_t before = 1; before <= at; ++before) {
      const uint8_t* const run = window + at - before;
      const float seen = before == 1
                             ? folded_counts_[ascii_lower(*run)]
                             : static_cast<float>(counts_[before - 2][slot_of(run, before)]);
      const float continued = std::min<float>(seen, counts_[before - 1][slot_of(run, before + 1)]);
      chance = (continued + weight_of_last_estimate * chance) / (seen + weight_of_last_estimate);
    }
    rate *= chance;
  }
  return rate;
}

}  // namespace manymatch
