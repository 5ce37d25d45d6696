// The steps that turn a piece's marks into matches. Each is a kernel with one thread for each item:
// a word of marks, or a hit. Where a step writes a varying amount for an item, an earlier one has
// counted it, and add_up() has turned the counts into the places where each item's output ends.
#pragma once

#include "cuda/kernels/piece.hpp"
#include "finders/yield.hpp"

namespace manymatch::cuda {

// A WordCharacters.
struct DeviceWordCharacters {
  ByteSet ascii;
  const uint32_t* unicode;  // A bit for each code point. Null under ASCII's rules.
  const int32_t* extra;     // More code points past ASCII.
  uint32_t extra_count;
};

// A ChainShortcuts::Entry.
struct DeviceShortcut {
  uint32_t longest_inner;
  uint32_t earliest_inner;
  uint32_t jump;
};

// What a HitChecker goes by.
struct DeviceChecks {
  static constexpr uint32_t context_bytes = 4;

  Boundary boundary;
  LineRules lines;
  DeviceWordCharacters left;
  DeviceWordCharacters right;
  const uint32_t* marks;  // A bit for each code point. Null unless BoundaryRule::parts_unspaced().
  // Record i is [record_edges[i], record_edges[i + 1]). Null if the text is one record.
  const uint32_t* record_edges;
  uint32_t record_count;
  // By key: the longest of its chain that holds no terminator. Null unless that is asked for.
  const uint32_t* within_line;
  const DeviceShortcut* shortcuts;  // By key. Null if chains are to be walked.
  bool can_judge_keys;

  constexpr bool allows_all() const {
    return boundary == Boundary::none && record_edges == nullptr && within_line == nullptr;
  }
};

// A piece's hits in order, and all that decides their matches. Hits count from `text`.
struct HitList {
  Hit* hits;
  uint32_t count;
  const uint8_t* text;
  uint32_t text_size;
  uint64_t origin;  // The offset of text[0].
  Yield yield;
  DeviceKeys keys;
  DeviceChecks checks;
};

// For each word of marks.

struct CountMarks {
  HitMarks marks;
  Count* counts;
};

// Leaves the marks empty.
struct ListMarks {
  HitMarks marks;
  const Count* ends;
  Hit* hits;
};

// For each hit, under a yield of one match to a position.

// Replaces the hit's key with that of its match, or with no_key.
struct ChooseKey {
  HitList list;
};

// The leftmost kinds keep the hits on one path: from the first that is free, each leads to the
// first that starts at or after its end. This links them, and marks the path's first hit.
struct LinkDisjoint {
  HitList list;
  const uint64_t* free_from;
  uint32_t* links;
  uint8_t* is_kept;
};

// Makes both the links and the marked part of the path `growth` times as long. So a path of any
// shape is marked in a logarithmic number of rounds.
struct FollowLinks {
  static constexpr uint32_t growth = 8;

  uint32_t count;
  const uint32_t* links;
  uint32_t* longer_links;
  uint8_t* is_kept;
};

// Gives no_key to the hits off the path, and moves `free_from` on for the next piece.
struct DropOverlaps {
  HitList list;
  const uint8_t* is_kept;
  uint64_t* free_from;
};

// For each hit, once those are done.

struct CountMatches {
  HitList list;
  Count* counts;
};

// A place between two hits.
struct Cut {
  uint32_t hits;  // Before it.
  Count matches;
};

// For one item: finds the first cut with at least this many matches before it.
struct FindCut {
  const Count* ends;
  uint32_t count;
  Count least_matches;
  Cut* cut;
};

// A Match whose padding is part of its pattern, so that matches are also rows of three integers.
struct MatchRow {
  uint64_t start;
  uint64_t end;
  uint64_t pattern;
};

// For each hit after the cut.
struct WriteMatches {
  HitList list;
  const Count* ends;
  Cut from;
  MatchRow* rows;
};

struct TallyPatterns {
  HitList list;
  Count* counts;
};

struct TallyRecords {
  HitList list;
  Count* counts;
};

// Runs a step on the items from 0 to `count`, which must not be 0.
template <class Step>
cudaError_t launch_each(const Step& step, uint32_t count, cudaStream_t stream);

// Adds to each count all those before it. The array must have room_to_add_up() items.
cudaError_t add_up(Count* counts, uint32_t size, cudaStream_t stream);
size_t room_to_add_up(uint32_t size);

}  // namespace manymatch::cuda
