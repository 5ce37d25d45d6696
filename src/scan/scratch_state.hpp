// What a Scratch holds.
#pragma once

#include <array>
#include <vector>

#include "manymatch/short_texts.hpp"
#include "short_texts/literal_set.hpp"

namespace manymatch {

struct Scratch::State {
  // A piece of up to this many bytes is copied after its flow's tail, and searched only there.
  static constexpr size_t most_joined_bytes = 256;

  // Forgets the last call's patterns, and makes room for any of a set of this many.
  void start(size_t pattern_count) {
    if (is_in_use) [[unlikely]]
      refuse_second_use();
    for (size_t index = 0; index < found; ++index) is_found[patterns[index]] = 0;
    found = 0;
    if (pattern_count >= patterns.size()) [[unlikely]]
      grow(pattern_count);
  }
  void grow(size_t pattern_count);
  [[noreturn]] static void refuse_second_use();

  Isa max_isa;
  Target target;
  bool is_in_use = false;  // By a call that is running its sink.
  size_t found = 0;
  std::vector<uint8_t> is_found{};  // By pattern.
  std::vector<uint32_t> patterns{};
  std::array<Match, 128> batch{};
  std::array<char, 2 * LiteralSet::longest_literal + most_joined_bytes> joined{};
};

// As Index::which(), on an index that has a LiteralSet. Where a pattern has one spelling, ends[i]
// gets the end of the first match of the result's i-th. It has room for all patterns and one more.
std::span<const uint32_t> which_with_ends(const LiteralSet& set, std::string_view text,
                                          Scratch& scratch, uint64_t* ends);

}  // namespace manymatch
