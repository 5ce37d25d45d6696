// Builds the trie, then fills its missing transitions breadth first.
#include "hostile/plain_dfa.hpp"

#include <queue>
#include <utility>

namespace manymatch::bench {

PlainDfa::PlainDfa(const Patterns& patterns) {
  uint32_t width = 2;
  column_of_.fill(1);
  for (const std::string& pattern : patterns) {
    for (const unsigned char byte : pattern) {
      if (column_of_[byte] == 1) column_of_[byte] = width++;
    }
  }

  rows_.resize(width);
  for (const std::string& pattern : patterns) {
    uint32_t state = 0;
    for (const unsigned char byte : pattern) {
      const uint32_t edge = state + column_of_[byte];
      if (rows_[edge] == 0) {
        rows_[edge] = rows_.size();
        rows_.resize(rows_.size() + width);
      }
      state = rows_[edge];
    }
    ++rows_[state];
  }

  std::queue<std::pair<uint32_t, uint32_t>> states_and_fallbacks;
  states_and_fallbacks.emplace(0, 0);
  for (; !states_and_fallbacks.empty(); states_and_fallbacks.pop()) {
    const auto [state, fallback] = states_and_fallbacks.front();
    rows_[state] += rows_[fallback];
    for (uint32_t column = 1; column < width; ++column) {
      const uint32_t inherited = state == 0 ? 0 : rows_[fallback + column];
      uint32_t& next = rows_[state + column];
      if (next == 0) {
        next = inherited;
      } else {
        states_and_fallbacks.emplace(next, inherited);
      }
    }
  }
}

uint64_t PlainDfa::count(std::string_view text) const {
  uint64_t matches = 0;
  uint32_t state = 0;
  for (const unsigned char byte : text) {
    state = rows_[state + column_of_[byte]];
    matches += rows_[state];
  }
  return matches;
}

}  // namespace manymatch::bench
