// Guesses how often bytes and windows occur in a sensor's traffic, so that a literal can be sought
// by its rarest. It learns from a sample: the caller's, or one of HTTP, markup and executables.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace manymatch {

class TrafficModel {
 public:
  explicit TrafficModel(std::string_view sample, double random_share = 0.02);
  static const TrafficModel& usual();

  // The share of the text that each byte is.
  const std::array<float, 256>& frequencies() const { return frequencies_; }
  // The share of positions at which these four bytes start, in any case.
  float rate(const uint8_t* window) const;

 private:
  static constexpr unsigned hash_bits = 14;

  static uint32_t slot_of(const uint8_t* bytes, size_t count);

  std::array<float, 256> frequencies_{};
  std::array<float, 256> folded_counts_{};
  float per_sighting_;
  // Of runs of two, three and four bytes, by their hashes.
  std::array<std::array<uint16_t, 1 << hash_bits>, 3> counts_{};
};

}  // namespace manymatch
