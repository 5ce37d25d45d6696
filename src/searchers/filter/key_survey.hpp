// What the planner needs to know about a set's keys, estimated from samples of them.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "searchers/text_model.hpp"

namespace manymatch {

inline constexpr std::array<uint32_t, 5> strides{1, 2, 4, 8, 16};

// Past this a longer stride saves less time in a scan than its entries cost in building and memory.
inline constexpr size_t most_strided_entries = size_t{32} << 20;

// From this length on a key allows every shape, so longer ones need not be told apart.
inline constexpr uint32_t long_key = max_window_width + strides.back() - 1;

// The keys of one length.
class LengthClass {
 public:
  uint32_t length = 0;
  size_t keys = 0;
  std::vector<uint32_t> sample;

  // The bucket entries that these keys are expected to add for each byte of text.
  double leads(const KeyTable& table, TextModel& model, uint32_t width, uint32_t stride);

 private:
  std::array<std::vector<double>, max_window_width + 1> leads_by_width_;
};

using KeyChoice = std::function<bool(uint32_t key)>;

// Shortest first, and none is empty. Without a choice, all keys are taken.
std::vector<LengthClass> classify_by_length(const KeyTable& keys, const KeyChoice& takes = {});

// The distinct beginnings of one width that keys have.
struct Prefixes {
  double count = 0;
  double rate = 0;  // The share of text positions at which one of them starts.
};

using PrefixesByWidth = std::array<Prefixes, max_window_width + 1>;

PrefixesByWidth survey_prefixes(const KeyTable& keys, TextModel& model);

}  // namespace manymatch
