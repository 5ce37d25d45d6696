// The k-mers of a list, as windows on its entries. None is stored as a copy. A k-mer's "place" is
// its offset in the entries, laid end to end.
#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "keys/packed_strings.hpp"
#include "manymatch/options.hpp"
#include "support/byte_set.hpp"
#include "support/function_ref.hpp"

namespace manymatch {

// The tables take a list or a text this many k-mers at a time.
inline constexpr uint32_t kmers_per_piece = 2048;

struct KmerList {
  // K-mers that start one after another, or an entry that is too short for one.
  struct Run {
    uint32_t start;   // In `forward`.
    uint32_t length;  // Of each.
    uint32_t first;   // The number of k-mers before it.
    uint32_t count;
  };

  // Only those who ask for a pattern of the other strand pay for its letters.
  struct ReverseStrand {
    std::once_flag is_written;
    Buffer<char> bases;
  };

  uint32_t length = 0;
  uint32_t strands = 1;
  Table<char> forward;  // The entries, end to end.
  Table<Run> runs;
  ByteSet letters;  // Those of `forward`.
  std::shared_ptr<ReverseStrand> reverse = std::make_shared<ReverseStrand>();

  // In patterns, of which a k-mer has one for each strand.
  size_t size() const {
    return runs.empty() ? 0 : size_t{runs.back().first + runs.back().count} * strands;
  }
  // Without numbers, a list can only tell where its matches start.
  bool has_numbers() const { return size() <= max_patterns; }
  // Throws Error unless it has.
  void require_numbers() const;

  bool holds_any(std::string_view some) const {
    return std::ranges::any_of(some, [&](uint8_t letter) { return letters.contains(letter); });
  }

  std::string_view window(uint32_t place, uint32_t size) const { return {&forward[place], size}; }
  const Run& run_at(uint32_t place) const {
    return std::ranges::upper_bound(runs, place, {}, &Run::start)[-1];
  }
  // The other strand is spelt with T.
  std::string_view pattern(size_t index) const;
  uint32_t pattern_at(uint32_t place, bool is_reverse) const {
    const Run& run = run_at(place);
    return (run.first + (place - run.start)) * strands + is_reverse;
  }

  // Visits the bases of the k-mers of full length, in order, up to kmers_per_piece at a time.
  void for_each_piece(FunctionRef<void(uint32_t place, std::string_view bases)> visit) const;

  static auto fields(auto& self) {
    return std::tie(self.length, self.strands, self.forward, self.runs, self.letters);
  }
};

// Appends, for each entry, the number of patterns up to and including its own, or max_patterns if
// that is less. Throws EntryError.
KmerList list_kmers(const PackedStrings& entries, uint32_t length, bool both_strands,
                    std::vector<uint32_t>& entry_ends);

}  // namespace manymatch
