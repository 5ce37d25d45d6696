// Estimated nanoseconds for each step of each engine. They choose a filter's shape and an engine,
// and tell when a filter is flooded, so only their ratios matter. They were measured on one Zen 3
// core with AVX2, on the benchmark's workloads. Those for other targets are scaled from them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "support/target.hpp"

namespace manymatch::cost {

// What a random read from a table of this size adds, when many such reads overlap.
constexpr double table_read(double table_bytes) {
  constexpr std::array<std::pair<double, double>, 10> kibibytes_and_cost{{{16, 0},
                                                                          {32, 0.03},
                                                                          {64, 0.1},
                                                                          {128, 0.2},
                                                                          {256, 0.35},
                                                                          {1024, 0.65},
                                                                          {2048, 1},
                                                                          {4096, 2},
                                                                          {8192, 3.5},
                                                                          {16384, 6}}};
  for (const auto& [kibibytes, cost] : kibibytes_and_cost) {
    if (table_bytes <= kibibytes * 1024) return cost;
  }
  return 9;
}

// Hashing one window and testing its bits. On Skylake, which lacks VBMI, wide vectors gain nothing.
constexpr double bloom_probe(Target target) {
  return target == Target::avx512_vbmi ? 0.4 : target == Target::scalar ? 1.6 : 0.75;
}

// A window's probe and its read. The second window of a pair needs only its bits tested. That
// share, and the costs of listing below, were measured on Emerald Rapids.
constexpr double bloom_window(Target target, double bloom_bytes, bool is_paired) {
  const double second_window = target == Target::avx512_vbmi ? 0.5 : 0.8;
  const double first = bloom_probe(target) + table_read(bloom_bytes);
  if (!is_paired || target == Target::scalar) return first;
  return (first + second_window * bloom_probe(target)) / 2;
}

// Listing a position, and testing its window there.
constexpr double listed_bloom_probe(Target target, double bloom_bytes) {
  return (target == Target::avx512_vbmi ? 1.5 : 2.3) + table_read(bloom_bytes);
}

// A sieve's work on a byte. It lists the windows that it lets through.
constexpr double sieved_byte(Target target) { return target >= Target::avx512 ? 0.07 : 0.1; }

// What no probe beats: a byte's share of bringing the text in.
inline constexpr double reading = 0.02;
// What a first pass adds to that if it has too little work to hide the wait for memory.
inline constexpr double waiting_for_text = 0.05;
// Giving a text margins and putting its hits in order, spread over one of a few kilobytes.
inline constexpr double margins = 0.02;

inline constexpr double shift_step = 1.5;        // One step of Wu-Manber's shift loop.
inline constexpr double skipped_byte = 0.015;    // Memory still brings in most of what it skips.
inline constexpr double grams_in_like_text = 8;  // How much more it costs on text like its keys.
inline constexpr double candidate = 6;           // Finding the bucket of a window that passed.
inline constexpr double bucket_entry = 3;        // Testing one entry of that bucket.
inline constexpr double cold_bucket = 6;         // More for a bucket that text seldom visits.
inline constexpr double comparison = 4;          // Comparing a key's head with the text.
inline constexpr double long_comparison = 8;     // Starting on the rest of a longer key.
inline constexpr double compared_byte = 0.08;
inline constexpr double checked_key = 4;    // Testing where one key of a hit's chain ends.
inline constexpr double ordered_hit = 3;    // Taking a true hit in.
inline constexpr double unordered_hit = 8;  // And putting it in order.
inline constexpr double listed_match = 1;   // Writing one match out.
inline constexpr double trie_step = 2;      // Following one edge of a hashed trie.

// One byte of text through this many of Teddy's vector operations.
constexpr double teddy_probe(Target target, double operations) {
  const double each = target >= Target::avx512 ? 0.0024 : target == Target::avx2 ? 0.004 : 0.01;
  return reading + each * operations;
}

// Listing the anchors in a byte of text.
constexpr double anchored_byte(Target target) { return teddy_probe(target, 16) + waiting_for_text; }

inline constexpr double listed_anchor = 1;

// What a tap adds to Teddy on a long text, where nearly all its loads cross a cache line. Only a
// plan from the text counts it, since the other estimates were fitted without it.
inline constexpr double unaligned_tap = 0.007;

// Listing this many candidates from so many bytes, and finding their keys in `levels` perfect
// hashes. Each step of 64 bytes that has any costs most of a mispredicted branch.
constexpr double hashed_candidates(double count, double bytes, size_t levels) {
  const double steps = bytes / 64;
  return count * (1.5 + 1.6 * static_cast<double>(levels)) + 9 * count * steps / (count + steps);
}

// One byte of text through an automaton. Text visits a small share of a large table's states.
constexpr double dfa_byte(double table_bytes) { return 1.4 + table_read(table_bytes / 4); }

inline constexpr double dfa_build_per_key_byte = 150;

}  // namespace manymatch::cost
