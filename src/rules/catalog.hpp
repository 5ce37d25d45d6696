// A set's patterns as its user sees them. Without rules they are the list's entries, and share
// their memory.
#pragma once

#include <algorithm>
#include <tuple>

#include "keys/packed_strings.hpp"
#include "kmers/kmer_list.hpp"
#include "manymatch/feed_report.hpp"

namespace manymatch {

struct Catalog {
  PackedStrings patterns;
  PackedStrings labels;  // By entry. It stops after the last that has one.
  // By entry, the number of patterns up to and including its own. Empty if each gives one.
  Table<uint32_t> entry_ends;
  KmerList kmers{};  // If these are the patterns, `patterns` is empty.
  FeedReport feed{};

  size_t size() const { return patterns.size() + kmers.size(); }
  std::string_view pattern(size_t index) const {
    return index < patterns.size() ? patterns[index] : kmers.pattern(index);
  }

  size_t entry(size_t pattern) const {
    if (pattern >= max_patterns) kmers.require_numbers();
    if (entry_ends.empty()) return pattern;
    return std::ranges::upper_bound(entry_ends, pattern) - entry_ends.begin();
  }

  std::string_view label(size_t pattern) const {
    const size_t its_entry = entry(pattern);
    return its_entry < labels.size() ? labels[its_entry] : std::string_view();
  }

  static auto fields(auto& self) {
    return std::tie(self.patterns, self.labels, self.entry_ends, self.kmers, self.feed);
  }
};

}  // namespace manymatch
