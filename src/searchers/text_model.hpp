// Guesses how often a window will occur in the text: a chain of byte pairs for ordinary windows,
// and exact counts for those that many keys share or that a sample of the text has. Without a
// sample, the keys stand in for one, since people search text that resembles their patterns.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "keys/key_table.hpp"
#include "searchers/window.hpp"

namespace manymatch {

// Real text repeats itself more than single bytes or pairs predict, so a probability that comes
// from them is raised to this power. It was fitted to the benchmark's workloads.
inline constexpr double surprise_discount = 0.85;

// The estimated share of text positions at which each of a key's windows starts, by offset.
struct WindowRates {
  uint32_t size;
  std::array<float, PaddedKey::max_size> at;
};

// Consecutive windows of one key, from `offset` on.
struct WindowRun {
  uint32_t offset;
  float rate;  // The sum of their rates.
};

// Of equally rare runs, the one in the middle.
WindowRun rarest_run(const WindowRates& rates, uint32_t windows);

class TextModel {
 public:
  // It keeps a view of the keys. The text may be empty.
  TextModel(const KeyTable& keys, std::string_view text);
  TextModel(const TextModel&) = delete;

  // Must be called once before rates() with this width. Not thread-safe, unlike the rest.
  void count_windows(uint32_t width);

  WindowRates rates(const PaddedKey& key, uint32_t width) const;

  // The share of text that each byte is expected to be.
  const std::array<float, 256>& frequencies() const { return frequencies_; }

  // The size of a uniform alphabet in which two bytes would be equal as often as in the keys.
  double alphabet_size() const { return alphabet_size_; }

 private:
  struct WindowCount {
    uint16_t tag;
    uint16_t count;
  };

  void learn_bytes();
  // Only once windows are asked about, as its tables take longer than a small set does to build.
  void learn_pairs();

  std::string folded_text_;
  // Pieces of up to PaddedKey::max_size: first the text's, and then keys.
  std::vector<std::string_view> pieces_;
  std::span<const std::string_view> sample_;  // The text's, if there are any.
  size_t sample_bytes_ = 0;
  double alphabet_size_ = 1;
  std::array<uint32_t, 256> byte_counts_{};
  std::array<float, 256> frequencies_{};
  // Surprise is -log2(probability), in eighths of a bit.
  std::array<uint8_t, 256> byte_surprise_{};
  std::vector<uint8_t> pair_surprise_;  // Of the second byte, given the first.
  std::array<std::vector<WindowCount>, max_window_width + 1> counts_by_width_;
  std::array<float, max_window_width + 1> per_sighting_{};
};

}  // namespace manymatch
