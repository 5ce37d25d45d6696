// Decides where a match may start and end: at words, at lines, or anywhere.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "checks/unspaced_scripts.hpp"
#include "manymatch/options.hpp"
#include "support/byte_set.hpp"
#include "support/utf8.hpp"

namespace manymatch {

// Whether a word of a script without spaces ends or starts between these two.
inline bool parts_unspaced_words(int32_t before, int32_t after) {
  return (is_unspaced(before) || is_unspaced(after)) && !is_mark(after);
}

// The characters that count as part of a word on one side of a match.
class WordCharacters {
 public:
  WordCharacters() = default;
  WordCharacters(bool ascii_only, std::string_view extra);

  bool contains(int32_t code_point) const {
    if (static_cast<uint32_t>(code_point) >= 0x80) return contains_non_ascii(code_point);
    return ascii_.contains(code_point);
  }

  const ByteSet& ascii() const { return ascii_; }
  // Whether it holds either all or none of each character's case variants.
  bool ignores_case(CaseFolding folding) const;

 private:
  bool contains_non_ascii(int32_t code_point) const;

  ByteSet ascii_{{0x03FF000000000000, 0x07FFFFFE87FFFFFE}};  // 0-9; A-Z, _, a-z.
  bool ascii_only_ = false;
  std::vector<int32_t> extra_;
};

class BoundaryRule {
 public:
  // A test reads no further than this from the offset that it is about.
  static constexpr uint32_t context_bytes = max_character_bytes;

  // No match holds a byte that is not `matchable`.
  explicit BoundaryRule(const ScanOptions& options, const ByteSet& matchable = ByteSet{},
                        const Rules& rules = {})
      : boundary_(options.boundary),
        lines_(options.lines),
        has_barrier_(options.within_lines && matchable.contains(lines_.terminator)),
        parts_unspaced_(rules.ngrams != 0 && boundary_ == Boundary::word && !options.words.ascii) {
    if (!allows_any_edge()) prepare(options.words);
  }
  static const BoundaryRule& anywhere();
  // The same rule, for matches whose neighbours are UTF-16LE.
  BoundaryRule for_utf16() const;

  bool allows_all() const { return allows_any_edge() && !has_barrier_; }
  // Whether a match could hold a line's terminator, and must not.
  bool has_barrier() const { return has_barrier_; }
  // The first byte that no match may hold, or `end`.
  const uint8_t* barrier_in(const uint8_t* begin, const uint8_t* end) const {
    const void* const found =
        has_barrier_ ? std::memchr(begin, lines_.terminator, end - begin) : end;
    return found == nullptr ? end : static_cast<const uint8_t*>(found);
  }
  // ASCII bytes that no match directly follows, unless a record starts there. Null if there are
  // none.
  const ByteSet* never_after() const {
    return allows_any_edge() || is_utf16_ || parts_unspaced_ ? nullptr : &never_after_;
  }
  // Whether it is nothing but a rule of words in bytes, and then their characters on each side.
  bool is_only_words() const { return boundary_ == Boundary::word && !is_utf16_ && !has_barrier_; }
  // Whether each character of a script without spaces is a word.
  bool parts_unspaced() const { return parts_unspaced_; }
  const WordCharacters& left() const { return left_; }
  const WordCharacters& right() const { return right_; }
  // Whether allows_end() says the same of all texts that differ only in case.
  bool ends_ignore_case(CaseFolding folding) const;

  // `begin` and `end` are the edges of the text or record, or at least context_bytes from `at`.
  bool allows_start(const uint8_t* begin, const uint8_t* at, const uint8_t* end) const {
    if (at == begin || allows_any_edge()) return true;
    if (is_utf16_) return allows_utf16_start(begin, at);
    if (boundary_ == Boundary::line) return starts_line(begin, at);
    return !left_.contains(character_before(begin, at).code_point) ||
           (parts_unspaced_ && is_unspaced_edge(begin, at, end));
  }

  bool allows_end(const uint8_t* begin, const uint8_t* at, const uint8_t* end) const {
    if (at == end || allows_any_edge()) return true;
    if (is_utf16_) return allows_utf16_end(at, end);
    if (boundary_ == Boundary::line) return ends_line(at, end);
    return !right_.contains(character_at(at, end).code_point) ||
           (parts_unspaced_ && is_unspaced_edge(begin, at, end));
  }

  bool allows_match(const uint8_t* begin, const uint8_t* start, const uint8_t* stop,
                    const uint8_t* end) const {
    return allows_start(begin, start, end) && allows_end(begin, stop, end) &&
           barrier_in(start, stop) == stop;
  }

 private:
  bool allows_any_edge() const { return boundary_ == Boundary::none; }
  void prepare(const WordRules& words);
  static bool is_unspaced_edge(const uint8_t* begin, const uint8_t* at, const uint8_t* end);
  bool starts_line(const uint8_t* begin, const uint8_t* at) const;
  bool ends_line(const uint8_t* at, const uint8_t* end) const;
  bool allows_utf16_start(const uint8_t* begin, const uint8_t* at) const;
  bool allows_utf16_end(const uint8_t* at, const uint8_t* end) const;

  Boundary boundary_;
  LineRules lines_;
  bool has_barrier_;
  bool parts_unspaced_;
  bool is_utf16_ = false;
  WordCharacters left_;
  WordCharacters right_;
  ByteSet never_after_;
};

}  // namespace manymatch
