// Many strings in two flat tables, as patterns and labels are kept.
#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>

#include "support/fields.hpp"

namespace manymatch {

struct PackedStrings {
  Table<char> bytes;
  Table<uint64_t> ends;

  size_t size() const { return ends.size(); }
  uint64_t start(size_t index) const { return index == 0 ? 0 : ends[index - 1]; }
  std::string_view operator[](size_t index) const {
    return {bytes.data() + start(index), ends[index] - start(index)};
  }

  void check(uint64_t shortest, uint64_t longest) const {
    uint64_t previous = 0;
    for (const uint64_t end : ends) {
      require_of_index(end >= previous && end - previous >= shortest && end - previous <= longest);
      previous = end;
    }
    require_of_index(previous == bytes.size());
  }

  static auto fields(auto& self) { return std::tie(self.bytes, self.ends); }
};

}  // namespace manymatch
