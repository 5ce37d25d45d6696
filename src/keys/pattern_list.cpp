#include "manymatch/pattern_list.hpp"

#include "manymatch/error.hpp"
#include "manymatch/options.hpp"

namespace manymatch {

PatternList::PatternList(std::initializer_list<std::string_view> patterns) {
  for (const std::string_view pattern : patterns) add(pattern);
}

void PatternList::add(std::string_view pattern, std::string_view label) {
  const size_t index = size();
  const auto refuse = [index](ErrorCode code, const std::string& reason) {
    throw EntryError(code, index, reason);
  };
  if (pattern.empty()) refuse(ErrorCode::invalid_argument, "is empty");
  if (index == max_patterns) refuse(ErrorCode::limit_exceeded, "is past the limit on patterns");

  const auto append = [](Packed& packed, std::string_view string) {
    packed.bytes.insert(packed.bytes.end(), string.begin(), string.end());
    packed.ends.push_back(packed.bytes.size());
  };
  if (!label.empty()) {
    labels_.ends.resize(index, labels_.bytes.size());
    append(labels_, label);
  }
  append(patterns_, pattern);
}

void PatternList::add(std::string_view pattern, std::string_view label, LetterCase letter_case,
                      Placement placement) {
  if (placement.max_end <= placement.min_start) {
    throw EntryError(ErrorCode::invalid_argument, size(),
                     "has a placement that ends at " + std::to_string(placement.max_end) +
                         ", which is not after its start, " + std::to_string(placement.min_start));
  }
  add(pattern, label);
  const auto set_last = [&]<class T>(std::vector<T>& values, T value) {
    if (value == T{}) return;
    values.resize(size());
    values.back() = value;
  };
  set_last(cases_, letter_case);
  set_last(placements_, placement);
}

void PatternList::reserve(size_t patterns, size_t bytes) {
  patterns_.ends.reserve(patterns);
  patterns_.bytes.reserve(bytes);
}

std::string_view PatternList::operator[](size_t index) const noexcept {
  const uint64_t start = index == 0 ? 0 : patterns_.ends[index - 1];
  return {patterns_.bytes.data() + start, patterns_.ends[index] - start};
}

}  // namespace manymatch
