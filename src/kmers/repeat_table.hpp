// The k-mers whose minimizers are too common to tell them apart, hashed whole. A look-up takes the
// same time however many copies a k-mer has.
#pragma once

#include <optional>
#include <span>

#include "kmers/kmer_hash.hpp"
#include "kmers/kmer_list.hpp"
#include "text/view.hpp"

namespace manymatch {

struct RepeatTable {
  // Both are places.
  struct Copy {
    uint32_t first;
    uint32_t later;
  };

  Table<kmers::TaggedPlace> slots;  // Each k-mer's first copy, with linear probing.
  Table<Copy> copies;               // In order. Empty if the list has no numbers.

  // The place of the k-mer's first copy.
  std::optional<uint32_t> find(const KmerList& list, std::string_view kmer) const;
  std::span<const Copy> copies_of(uint32_t first) const {
    return {std::ranges::lower_bound(copies, first, {}, &Copy::first),
            std::ranges::upper_bound(copies, first, {}, &Copy::first)};
  }

  static auto fields(auto& self) { return std::tie(self.slots, self.copies); }
};

// Of the k-mers at these places, which are in order.
RepeatTable build_repeat_table(const KmerList& list, std::span<const Range> places);

}  // namespace manymatch
