// The finder for packets and other short texts, where setting up a search would cost more than the
// search. It reads the text in place, orders nothing, and decides case and placement by itself.
//
// Each literal, which is one spelling of a pattern, is sought in one of three ways:
//
//   It must open the text       One look-up of the text's first bytes, in a WindowTable.
//   It has up to three bytes    Such literals match often, so eight at a time are tested exactly,
//                               at every position, in a ShortGroup.
//   It is longer                It is known by a window, its rarest four bytes. One pass of a probe
//                               finds where windows may be, and a WindowTable names the literals.
//
// For example, "User-Agent: xmrig" has the window "xmri" at offset 12. Where the probe passes
// position 40, the table's entry compares "xmrig" with the text there, and then the whole literal
// is compared at 28.
#pragma once

#include <tuple>
#include <vector>

#include "finders/finder_traits.hpp"
#include "manymatch/pattern_list.hpp"
#include "short_texts/findings.hpp"
#include "short_texts/probes.hpp"
#include "short_texts/short_group.hpp"
#include "short_texts/window_table.hpp"
#include "support/target.hpp"

namespace manymatch {

struct Literal {
  Placement placement;
  uint64_t first_word;  // In LiteralSet::words.
  uint32_t length;
  uint32_t pattern;
};

struct LiteralSet {
  // Comparing longer ones at every position of a hostile text would take too long.
  static constexpr uint32_t longest_literal = 1024;
  // A flow keeps this many bytes without asking whether a match is open in them.
  static constexpr uint32_t always_kept = 15;

  Table<Literal> literals;
  Table<MaskedWord> words;
  uint32_t pattern_count = 0;
  uint32_t longest = 0;

  std::vector<WindowTable> openings;  // By the first byte for short literals, by four for the rest.
  Table<ShortGroup> groups;
  WindowTable windows;
  WindowProbe probe;
  // A literal that is all one byte has a window within a run, and the others do not. If there is
  // one, this is the first offset at which it cannot begin to match in the middle of a run.
  uint64_t runs_settled_from = 0;
  // By the hash of eight bytes that lie near a long literal's start, the most bytes that such a
  // literal has from there on. UINT8_MAX stands for any number.
  Table<uint8_t> remaining_lengths;

  // Adds the matches that lie wholly in the text, whose first byte is at `origin` in its record.
  void search(std::string_view text, uint64_t origin, Target target, Findings& findings) const {
    searchers[static_cast<size_t>(target)](*this, text, origin, findings);
  }
  // How many of the text's last bytes may be the start of a match.
  size_t open_bytes(std::string_view text) const;
  static size_t slot_of_remaining(uint64_t word, size_t slots) {
    return scale_hash((word & in_every_byte(0xDF)) * 0x9E3779B97F4A7C15, slots);
  }

  FinderTraits traits() const { return {"short texts", longest, false}; }
  std::unique_ptr<Cursor> make_cursor() const;

  static auto fields(auto& self) {
    return std::tie(self.literals, self.words, self.pattern_count, self.longest, self.openings,
                    self.groups, self.windows, self.probe, self.runs_settled_from,
                    self.remaining_lengths);
  }

 private:
  using Search = void (*)(const LiteralSet&, std::string_view, uint64_t, Findings&);
  static const Kernels<Search> searchers;
};

}  // namespace manymatch
