// Alphabets and random cases that are dense in the situations where matchers go wrong.
#include "support/generator.hpp"

#include <array>
#include <cstdlib>
#include <map>
#include <utility>

#include "support/characters.hpp"

namespace manymatch::test {

Alphabet alphabet_of(std::string_view bytes) {
  Alphabet alphabet;
  for (const char byte : bytes) alphabet.emplace_back(1, byte);
  return alphabet;
}

Alphabet all_bytes() {
  Alphabet alphabet;
  for (int byte = 0; byte < 256; ++byte) alphabet.emplace_back(1, static_cast<char>(byte));
  return alphabet;
}

Alphabet ascii_traps() { return alphabet_of("aAzZmM@`[{ \n*\xC1\xE1"); }

Alphabet unicode_traps() {
  Alphabet alphabet = alphabet_of("kKsSiI_1 -.\n\r\x80\xAA\xC3\xE2\xF0\xFF");
  for (const char32_t code :
       {U'\u212A',     U'\u017F',                  // Kelvin sign and long s: they fold to ASCII.
        U'\u0130',     U'\u0131',                  // Turkish i's: they fold to nothing else.
        U'\u00DF',     U'\u1E9E',                  // Sharp s: the capital is a byte longer.
        U'\u023A',     U'\u2C65',                  // A with stroke: the capital is a byte shorter.
        U'\u03A3',     U'\u03C3',     U'\u03C2',   // Three sigmas.
        U'\u0416',     U'\u0436',                  // Cyrillic.
        U'\U00010400', U'\U00010428',              // Deseret, in four bytes.
        U'\u0301',     U'\u0663',     U'\u4E2D',   // Word characters without case.
        U'\u00B2',     U'\u2014',     U'\uFEFF'})  // Not word characters.
  {
    alphabet.push_back(to_utf8(static_cast<int32_t>(code)));
  }
  // Cut short, overlong, a surrogate, and past the last code point.
  alphabet.insert(alphabet.end(), {"\xE2\x84", "\xC1\x8B", "\xED\xA0\x80", "\xF4\x90\x80\x80"});
  return alphabet;
}

std::vector<std::string> every_string(const Alphabet& alphabet, size_t shortest, size_t longest) {
  std::vector<std::string> result;
  std::vector<std::string> level{""};
  for (size_t length = 0;; ++length) {
    if (length >= shortest) result.insert(result.end(), level.begin(), level.end());
    if (length == longest) return result;
    std::vector<std::string> next;
    for (const std::string& stem : level) {
      for (const std::string& piece : alphabet) next.push_back(stem + piece);
    }
    level = std::move(next);
  }
}

uint64_t test_seed() {
  const char* value = std::getenv("MANYMATCH_TEST_SEED");
  return value == nullptr ? 1 : std::stoull(value);
}

std::string Generator::string(const Alphabet& alphabet, size_t pieces) {
  std::string result;
  for (size_t piece = 0; piece < pieces; ++piece) result += pick(alphabet);
  return result;
}

std::string Generator::spoil(std::string pattern, const Alphabet& alphabet) {
  const size_t position = number(0, pattern.size() - 1);
  pattern[position] = pick(alphabet).front();
  return pattern;
}

Patterns Generator::patterns(const Alphabet& alphabet, const SetShape& shape) {
  Patterns result;
  if (shape.count > 0) result.push_back(string(alphabet, shape.shortest));
  while (result.size() < shape.count) {
    std::string pattern = pick(result);
    if (!one_in(4) || pattern.size() >= shape.longest) {
      if (!one_in(20)) pattern = string(alphabet, number(shape.shortest, shape.longest));
    } else if (one_in(3)) {
      pattern = spoil(pattern, alphabet);
    } else {
      const std::string extension = string(alphabet, number(1, shape.longest - pattern.size()));
      pattern.insert(one_in(2) ? 0 : pattern.size(), extension);
    }
    // A random place, so that a prefix comes before its extension as often as after it.
    result.push_back(std::move(pattern));
    std::swap(result.back(), result[number(0, result.size() - 1)]);
  }
  return result;
}

std::string Generator::text(const Patterns& patterns, const Alphabet& alphabet, size_t size,
                            size_t gap) {
  std::string result;
  while (result.size() < size) {
    if (patterns.empty() || !one_in(4)) result += string(alphabet, number(0, gap));
    if (patterns.empty()) continue;
    std::string pattern = pick(patterns);
    if (one_in(6)) pattern = spoil(pattern, alphabet);
    if (one_in(6)) pattern.resize(number(1, pattern.size()));
    if (one_in(12)) pattern.erase(0, 1);
    result += pattern;
  }
  result.resize(size);
  return result;
}

std::string Generator::vary_case(std::string_view text, const Alphabet& alphabet) {
  std::map<int32_t, Alphabet> variants;
  for (const std::string& piece : alphabet) {
    const Character character = first_character(piece);
    if (character.length == piece.size()) variants[simple_fold(character.code)].push_back(piece);
  }
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    const auto group = variants.find(simple_fold(character.code));
    result += group == variants.end() ? text.substr(0, character.length) : pick(group->second);
    text.remove_prefix(character.length);
  }
  return result;
}

std::vector<std::string_view> Generator::cut(std::string_view text, size_t longest) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, one_in(10) ? 0 : number(1, longest)));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

std::vector<Placement> Generator::placements(size_t count) {
  std::vector<Placement> placements(count);
  for (Placement& place : placements) {
    const auto distance = [&] { return number(0, pick(std::array<size_t, 4>{5, 20, 70, 3000})); };
    if (one_in(4)) place.min_start = distance();
    if (one_in(3)) place.max_end = place.min_start + 1 + distance();
  }
  return placements;
}

ScanOptions Generator::semantics() {
  constexpr std::array extras{"", "", "-", ".\u2014"};
  return {.kind = pick(std::array{Kind::all, Kind::longest, Kind::first}),
          .boundary = pick(std::array{Boundary::none, Boundary::none, Boundary::word,
                                      Boundary::word, Boundary::line}),
          .words = {one_in(3), pick(extras), pick(extras)},
          .lines = {one_in(4) ? ' ' : '\n', !one_in(3), !one_in(3)}};
}

}  // namespace manymatch::test
