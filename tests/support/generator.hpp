// Seeded pattern sets and texts. A seed gives the same cases on every platform.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "support/naive_matcher.hpp"

namespace manymatch::test {

// The pieces that strings are made of. A piece may be longer than a byte.
using Alphabet = std::vector<std::string>;

Alphabet alphabet_of(std::string_view bytes);
Alphabet all_bytes();
// Letters of both cases, and the bytes that a careless ASCII fold would confuse with each other.
Alphabet ascii_traps();
// Letters whose foldings differ in length, marks, digits, separators and invalid UTF-8.
Alphabet unicode_traps();

// Every string of `shortest` to `longest` pieces.
std::vector<std::string> every_string(const Alphabet& alphabet, size_t shortest, size_t longest);

// MANYMATCH_TEST_SEED, or 1.
uint64_t test_seed();

struct SetShape {
  size_t count;
  size_t shortest;  // In pieces. One pattern has this length and none has less.
  size_t longest;
};

class Generator {
 public:
  explicit Generator(uint64_t seed = test_seed()) : random_(seed) {}

  // From low to high, both included.
  size_t number(size_t low, size_t high) { return low + random_() % (high - low + 1); }
  bool one_in(size_t cases) { return number(1, cases) == 1; }
  template <typename Choices>
  auto pick(const Choices& choices) {
    return std::data(choices)[number(0, std::size(choices) - 1)];
  }

  std::string string(const Alphabet& alphabet, size_t pieces);
  // Random patterns, among them duplicates, extensions of each other on either side, and pairs
  // that differ in one byte.
  Patterns patterns(const Alphabet& alphabet, const SetShape& shape);
  // `size` bytes: whole, cut and spoiled patterns, with up to `gap` random pieces between them.
  std::string text(const Patterns& patterns, const Alphabet& alphabet, size_t size,
                   size_t gap = 20);
  // Replaces pieces at random with others of the alphabet that fold to the same character.
  std::string vary_case(std::string_view text, const Alphabet& alphabet);
  // Consecutive pieces of 0 to `longest` bytes.
  std::vector<std::string_view> cut(std::string_view text, size_t longest);
  // Of every sort: none, from a start, up to an end, between both, near and far.
  std::vector<Placement> placements(size_t count);
  // A random kind, boundary and rules. The options that never change a result keep their defaults.
  ScanOptions semantics();

 private:
  std::string spoil(std::string pattern, const Alphabet& alphabet);

  std::mt19937_64 random_;
};

}  // namespace manymatch::test
