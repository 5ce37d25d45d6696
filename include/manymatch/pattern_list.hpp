// The list that an Index is compiled from: patterns, each with an optional label, case and place.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "manymatch/export.h"

namespace manymatch {

// Lets one pattern differ from CompileOptions::case_folding.
enum class LetterCase : uint8_t { as_set, ignore_ascii, exact };

// Where a pattern may match, in bytes from the start of the text, record or stream. It holds for
// every call, before the kind chooses and before max_per_pattern counts.
struct Placement {
  uint64_t min_start = 0;
  uint64_t max_end = UINT64_MAX;

  bool allows(uint64_t start, uint64_t end) const { return start >= min_start && end <= max_end; }
  friend bool operator==(const Placement&, const Placement&) = default;
};

// The patterns to compile, and optionally a label for each, packed end to end.
class MANYMATCH_API PatternList {
 public:
  PatternList() = default;
  PatternList(std::initializer_list<std::string_view> patterns);
  // From any range of strings, or of anything else that converts to a string_view.
  // NOLINTBEGIN(*-explicit-constructor, *-forwarding-reference-overload)
  template <std::ranges::input_range Range>
  requires std::convertible_to<std::ranges::range_reference_t<Range>, std::string_view> PatternList(
      Range&& patterns) {
    for (auto&& pattern : patterns) add(pattern);
  }
  // NOLINTEND(*-explicit-constructor, *-forwarding-reference-overload)

  // Throws EntryError, naming the pattern's index, if it is empty or there are too many.
  void add(std::string_view pattern, std::string_view label = {});
  void add(std::string_view pattern, std::string_view label, LetterCase letter_case,
           Placement placement = {});
  // Makes room for this many patterns and pattern bytes in all.
  void reserve(size_t patterns, size_t bytes);

  size_t size() const noexcept { return patterns_.ends.size(); }
  bool empty() const noexcept { return size() == 0; }
  std::string_view operator[](size_t index) const noexcept;

 private:
  friend class Index;

  struct Packed {
    std::vector<char> bytes;
    std::vector<uint64_t> ends;
  };

  Packed patterns_;
  Packed labels_;                      // Stops after the last pattern that has a label.
  std::vector<LetterCase> cases_;      // Stops after the last that is not as_set.
  std::vector<Placement> placements_;  // Stops after the last that has one.
};

}  // namespace manymatch
