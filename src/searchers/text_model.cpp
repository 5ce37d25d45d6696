#include "searchers/text_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace manymatch {
namespace {

// Enough to see any window that one key in a thousand has, and small enough to stay in a cache.
constexpr size_t wanted_sample_bytes = 128 << 10;

// How many observations the more general estimate is worth beside the more particular one. The
// prior's frequencies outweigh those of under 200 key bytes, in which a letter of English is seen
// only a few times. A byte's frequency outweighs what follows it in under 20 sightings, which is
// about one for each letter that could.
constexpr double prior_weight = 200;
constexpr double single_byte_weight = 20;

// Text is not made of keys: each byte of a window that keys share makes it this much rarer there.
// It was fitted to the benchmark's workloads.
constexpr double resemblance = 0.85;

// Mostly English, whose commonest bytes fall off by about a ninth from rank to rank, and a little
// of everything else. Zeros pad binary data.
double english_frequency(uint8_t byte) {
  constexpr std::string_view commonest_first = " etaoinsrhldcumfpgwyb,.vk\n-01\"/2=x3jqz";
  const size_t rank = commonest_first.find(static_cast<char>(byte));
  if (rank != std::string_view::npos) return 0.001 + 0.095 * std::pow(0.885, rank);
  if (byte == 0) return 0.02;
  return byte < 0x80 ? 0.0012 : 0.0004;
}

// For sets too small to learn from. Keys in another script are sought in text of that script. In
// UTF-8, nearly half of that is the few bytes that its characters start with, and as much again is
// spread over the 64 that go on with one.
std::array<double, 256> prior_frequencies(const std::array<uint32_t, 256>& counts, double total) {
  constexpr double nearly_half = 0.45;
  const auto sum_of = [&](size_t first, size_t end) {
    return std::accumulate(&counts[first], &counts[end], 0.0);
  };
  const double leading = sum_of(0xC2, 0xF5);
  const double continuing = sum_of(0x80, 0xC0);
  const double foreign = leading > 0 && continuing >= leading ? (leading + continuing) / total : 0;
  std::array<double, 256> prior{};
  for (size_t byte = 0; byte < 256; ++byte) {
    prior[byte] = (1 - 2 * nearly_half * foreign) * english_frequency(byte);
    if (foreign == 0 || byte < 0x80 || byte >= 0xF5) continue;
    prior[byte] += nearly_half * foreign * (byte < 0xC0 ? 1.0 / 64 : counts[byte] / leading);
  }
  return prior;
}

uint8_t surprise_of(double probability) {
  return static_cast<uint8_t>(std::min(255.0, -8 * surprise_discount * std::log2(probability)));
}

// 2^(-surprise / 8) to within 6%: a float's exponent and mantissa read as one logarithm.
float probability_of(uint32_t surprise) {
  constexpr uint32_t one = 127 * 8;
  return std::bit_cast<float>((one - std::min(surprise, one - 8)) << 20);
}

size_t pair_at(const uint8_t* bytes) { return load<uint16_t>(bytes); }

uint16_t tag_of(uint64_t hash) { return static_cast<uint16_t>(hash >> 32); }

}  // namespace

WindowRun rarest_run(const WindowRates& rates, uint32_t windows) {
  if (rates.size == 0) return {};
  // Sums of 2^k windows, by doubling: a sliding sum would lose tiny rates to rounding.
  std::array<float, PaddedKey::max_size> sums;
  std::copy_n(rates.at.begin(), rates.size, sums.begin());
  uint32_t runs = rates.size;
  for (uint32_t summed = 1; summed < windows; summed *= 2) {
    runs -= summed;
    for (uint32_t offset = 0; offset < runs; ++offset) sums[offset] += sums[offset + summed];
  }
  WindowRun rarest{runs / 2, sums[runs / 2]};
  for (uint32_t offset = 0; offset < runs; ++offset) {
    if (sums[offset] < rarest.rate) rarest = {offset, sums[offset]};
  }
  return rarest;
}

TextModel::TextModel(const KeyTable& keys, std::string_view text) : folded_text_(text) {
  if (keys.ignores_ascii_case) std::ranges::transform(text, folded_text_.begin(), ascii_lower);
  for (size_t at = 0; at < text.size(); at += PaddedKey::max_size) {
    pieces_.push_back(std::string_view(folded_text_).substr(at, PaddedKey::max_size));
  }
  const size_t text_pieces = pieces_.size();
  const size_t usable_bytes =
      std::min<uint64_t>(keys.total_bytes, keys.size() * PaddedKey::max_size);
  const size_t step = usable_bytes / wanted_sample_bytes + 1;
  for (size_t key = 0; key < keys.size(); key += step) {
    pieces_.push_back(keys.spelling(key).substr(0, PaddedKey::max_size));
  }
  sample_ = std::span(pieces_).first(text.empty() ? pieces_.size() : text_pieces);
  learn_bytes();
}

void TextModel::learn_bytes() {
  for (const std::string_view piece : sample_) {
    sample_bytes_ += piece.size();
    for (const uint8_t byte : piece) ++byte_counts_[byte];
  }
  const auto total = static_cast<double>(sample_bytes_);
  const std::array<double, 256> prior = prior_frequencies(byte_counts_, total);
  double chance_of_equal = 0;
  for (size_t byte = 0; byte < 256; ++byte) {
    frequencies_[byte] = (byte_counts_[byte] + prior_weight * prior[byte]) / (total + prior_weight);
    if (byte_counts_[byte] > 0) chance_of_equal += frequencies_[byte] * byte_counts_[byte] / total;
  }
  if (chance_of_equal > 0) alphabet_size_ = 1 / chance_of_equal;
}

void TextModel::learn_pairs() {
  std::vector<uint16_t> pair_counts(1 << 16);
  for (const std::string_view piece : sample_) {
    const PaddedKey padded(piece);
    for (uint32_t i = 0; i + 1 < padded.size(); ++i) {
      uint16_t& count = pair_counts[pair_at(padded.data() + i)];
      count += count < UINT16_MAX;
    }
  }
  std::vector<uint8_t> seen;
  for (size_t byte = 0; byte < 256; ++byte) {
    byte_surprise_[byte] = surprise_of(frequencies_[byte]);
    if (byte_counts_[byte] > 0) seen.push_back(byte);
  }

  // A pair that is asked about comes from a key, so among keys one sighting of it is no evidence.
  // Pairs that the sample lacks are as surprising as can be.
  const int own = folded_text_.empty() ? 1 : 0;
  pair_surprise_.assign(1 << 16, surprise_of(1.0 / 1024));
  for (const uint8_t second : seen) {
    for (const uint8_t first : seen) {
      const size_t pair = first | second << 8;
      if (pair_counts[pair] == 0) continue;
      pair_surprise_[pair] =
          surprise_of((pair_counts[pair] - own + single_byte_weight * frequencies_[second]) /
                      (byte_counts_[first] - own + single_byte_weight));
    }
  }
}

void TextModel::count_windows(uint32_t width) {
  std::vector<WindowCount>& counts = counts_by_width_[width];
  if (!counts.empty()) return;
  if (pair_surprise_.empty()) learn_pairs();
  per_sighting_[width] = std::pow(resemblance, width) / (sample_bytes_ + prior_weight);
  size_t bytes = 0;
  for (const std::string_view piece : pieces_) bytes += piece.size();
  counts.resize(2 * bytes + 1);
  const WindowMask mask(width, false);
  for (const std::string_view piece : pieces_) {
    const PaddedKey padded(piece);
    for (uint32_t offset = 0; offset + width <= padded.size(); ++offset) {
      // Windows that collide wear each other down, so the commonest keeps the slot.
      const uint64_t hash = hash_window(padded.data() + offset, mask);
      WindowCount& slot = counts[scale_hash(hash, counts.size())];
      if (slot.count == 0) slot.tag = tag_of(hash);
      slot.count += slot.tag == tag_of(hash) ? slot.count < UINT16_MAX : -1;
    }
  }
}

WindowRates TextModel::rates(const PaddedKey& key, uint32_t width) const {
  const uint8_t* const bytes = key.data();
  std::array<uint32_t, PaddedKey::max_size> surprise_up_to;
  surprise_up_to[0] = 0;
  for (uint32_t i = 1; i < key.size(); ++i) {
    surprise_up_to[i] = surprise_up_to[i - 1] + pair_surprise_[pair_at(bytes + i - 1)];
  }

  const std::vector<WindowCount>& counts = counts_by_width_[width];
  const WindowMask mask(width, false);
  const float per_sighting = per_sighting_[width];
  WindowRates rates;
  rates.size = key.size() - width + 1;
  for (uint32_t offset = 0; offset < rates.size; ++offset) {
    const uint64_t hash = hash_window(bytes + offset, mask);
    const WindowCount slot = counts[scale_hash(hash, counts.size())];
    const int other_sightings = std::max(slot.count - 1, 0) * (slot.tag == tag_of(hash));
    const uint32_t surprise =
        byte_surprise_[bytes[offset]] + surprise_up_to[offset + width - 1] - surprise_up_to[offset];
    rates.at[offset] = probability_of(surprise) + per_sighting * other_sightings;
  }
  return rates;
}

}  // namespace manymatch
