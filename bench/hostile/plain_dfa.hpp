// The yardstick for hostile cases: a textbook Aho-Corasick DFA, walked one byte at a time.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/workload.hpp"

namespace manymatch::bench {

class PlainDfa {
 public:
  explicit PlainDfa(const Patterns& patterns);

  // Every occurrence, as in Kind::all.
  uint64_t count(std::string_view text) const;

 private:
  // A state is the offset of its row. Column 0 holds the number of patterns that end there, and
  // column 1 serves all the bytes that no pattern has.
  std::array<uint32_t, 256> column_of_{};
  std::vector<uint32_t> rows_;
};

}  // namespace manymatch::bench
