// Collects strings one at a time, and then freezes them as PackedStrings.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "keys/packed_strings.hpp"

namespace manymatch {

class StringPacker {
 public:
  size_t size() const { return ends_.size(); }

  void add(std::string_view string) {
    bytes_.insert(bytes_.end(), string.begin(), string.end());
    ends_.push_back(bytes_.size());
  }

  // Strings that equal `twin` share its memory.
  PackedStrings finish(const PackedStrings& twin = {}) && {
    if (std::ranges::equal(ends_, twin.ends) && std::ranges::equal(bytes_, twin.bytes)) return twin;
    return {Table<char>(std::move(bytes_)), Table<uint64_t>(std::move(ends_))};
  }

 private:
  std::vector<char> bytes_;
  std::vector<uint64_t> ends_;
};

}  // namespace manymatch
