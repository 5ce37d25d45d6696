#include "searchers/filter/key_survey.hpp"

namespace manymatch {
namespace {

constexpr size_t samples_per_length = 48;
constexpr size_t prefix_samples = 256;

}  // namespace

double LengthClass::leads(const KeyTable& table, TextModel& model, uint32_t width,
                          uint32_t stride) {
  auto& by_stride = leads_by_width_[width];
  if (by_stride.empty()) {
    by_stride.resize(strides.size());
    model.count_windows(width);
    for (const uint32_t key : sample) {
      const WindowRates rates = model.rates(PaddedKey(table.spelling(key)), width);
      for (size_t i = 0; i < strides.size() && strides[i] <= rates.size; ++i) {
        by_stride[i] += rarest_run(rates, strides[i]).rate / static_cast<float>(strides[i]);
      }
    }
  }
  return by_stride[std::countr_zero(stride)] * keys / sample.size();
}

std::vector<LengthClass> classify_by_length(const KeyTable& keys, const KeyChoice& takes) {
  std::vector<LengthClass> classes(long_key + 1);
  const auto class_of = [&](const Key& key) -> LengthClass& {
    return classes[std::min(key.length, long_key)];
  };
  for (uint32_t key = 0; key < keys.size(); ++key) class_of(keys[key]).keys += !takes || takes(key);

  std::array<size_t, long_key + 1> credit{};
  for (uint32_t key = 0; key < keys.size(); ++key) {
    if (takes && !takes(key)) continue;
    LengthClass& length_class = class_of(keys[key]);
    length_class.length = std::min(keys[key].length, long_key);
    size_t& earned = credit[length_class.length];
    if ((earned += samples_per_length) < length_class.keys) continue;
    earned -= length_class.keys;
    length_class.sample.push_back(key);
  }
  std::erase_if(classes, [](const LengthClass& length_class) { return length_class.keys == 0; });
  return classes;
}

PrefixesByWidth survey_prefixes(const KeyTable& keys, TextModel& model) {
  const size_t step = keys.size() / prefix_samples + 1;
  PrefixesByWidth by_width;
  for (size_t key = step / 2; key < keys.size(); key += step) {
    const std::string_view spelling = keys.spelling(key).substr(0, max_window_width);
    std::span<const Key> sharers = keys.keys;
    for (uint32_t width = 1; width <= spelling.size(); ++width) {
      const std::string_view prefix = spelling.substr(0, width);
      const auto start_of = [&](const Key& other) {
        return keys.spelling(&other - keys.keys.data()).substr(0, width);
      };
      sharers = {std::ranges::lower_bound(sharers, prefix, {}, start_of),
                 std::ranges::upper_bound(sharers, prefix, {}, start_of)};
      // A prefix is sampled in proportion to the keys that share it.
      const double weight = static_cast<double>(step) / sharers.size();
      model.count_windows(width);
      by_width[width].count += weight;
      by_width[width].rate += weight * model.rates(PaddedKey(prefix), width).at[0];
    }
  }
  for (Prefixes& prefixes : by_width) {
    prefixes.count += step;  // So many can lie between two samples.
    prefixes.rate = std::min(prefixes.rate, 1.0);
  }
  return by_width;
}

}  // namespace manymatch
