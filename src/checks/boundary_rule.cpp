#include "checks/boundary_rule.hpp"

#include <algorithm>

#include "manymatch/error.hpp"
#include "support/bytes.hpp"

namespace manymatch {
namespace {

// Most pairs of bytes would spell a Chinese character, so only alphabets continue a word in UTF-16.
constexpr uint16_t end_of_alphabets = 0x800;

}  // namespace

WordCharacters::WordCharacters(bool ascii_only, std::string_view extra) : ascii_only_(ascii_only) {
  const uint8_t* const end = bytes_of(extra) + extra.size();
  for (const uint8_t* at = bytes_of(extra); at < end;) {
    const auto [code_point, size] = character_at(at, end);
    if (code_point == Character::invalid) {
      throw Error(ErrorCode::invalid_argument, "the extra word characters are not valid UTF-8");
    }
    if (size == 1) {
      ascii_.add(code_point);
    } else {
      extra_.push_back(code_point);
    }
    at += size;
  }
}

bool WordCharacters::contains_non_ascii(int32_t code_point) const {
  if (code_point == Character::invalid) return false;
  if (std::ranges::find(extra_, code_point) != extra_.end()) return true;
  // Letters, marks and decimal digits are consecutive categories.
  const utf8proc_category_t category = utf8proc_category(code_point);
  // Persian and Indic words hold the zero-width non-joiner and joiner.
  const bool is_joiner = code_point == 0x200C || code_point == 0x200D;
  return !ascii_only_ &&
         (is_joiner || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND));
}

// The Kelvin sign is no ASCII letter, and a few symbols, such as circled letters, have case too.
bool WordCharacters::ignores_case(CaseFolding folding) const {
  const auto has_case = [](int32_t code_point) {
    return utf8proc_tolower(code_point) != utf8proc_toupper(code_point);
  };
  return folding != CaseFolding::unicode ||
         (!ascii_only_ && std::ranges::none_of(extra_, has_case));
}

const BoundaryRule& BoundaryRule::anywhere() {
  static const BoundaryRule rule{ScanOptions()};
  return rule;
}

BoundaryRule BoundaryRule::for_utf16() const {
  BoundaryRule rule = *this;
  rule.is_utf16_ = true;
  return rule;
}

void BoundaryRule::prepare(const WordRules& words) {
  if (boundary_ == Boundary::word) {
    left_ = WordCharacters(words.ascii, words.extra_left);
    right_ = WordCharacters(words.ascii, words.extra_right);
    never_after_ = left_.ascii();
    return;
  }
  for (int byte = 0; byte < 0x80; ++byte) {
    if (byte != lines_.terminator) never_after_.add(byte);
  }
}

bool BoundaryRule::ends_ignore_case(CaseFolding folding) const {
  if (boundary_ == Boundary::word) return right_.ignores_case(folding);
  const auto terminator = static_cast<uint8_t>(lines_.terminator);
  return allows_any_edge() || folding == CaseFolding::none ||
         (terminator < 0x80 && ascii_lower(terminator) == ascii_upper(terminator));
}

bool BoundaryRule::is_unspaced_edge(const uint8_t* begin, const uint8_t* at, const uint8_t* end) {
  return begin < at && at < end &&
         parts_unspaced_words(character_before(begin, at).code_point,
                              character_at(at, end).code_point);
}

bool BoundaryRule::starts_line(const uint8_t* begin, const uint8_t* at) const {
  constexpr std::array<uint8_t, 3> byte_order_mark{0xEF, 0xBB, 0xBF};
  return static_cast<char>(at[-1]) == lines_.terminator ||
         (lines_.ignore_byte_order_mark &&
          std::equal(begin, at, byte_order_mark.begin(), byte_order_mark.end()));
}

bool BoundaryRule::ends_line(const uint8_t* at, const uint8_t* end) const {
  const auto terminates = [&](const uint8_t* byte) {
    return byte == end || static_cast<char>(*byte) == lines_.terminator;
  };
  return terminates(at) || (lines_.ignore_carriage_return && *at == '\r' && terminates(at + 1));
}

bool BoundaryRule::allows_utf16_start(const uint8_t* begin, const uint8_t* at) const {
  if (at - begin < 2) return boundary_ == Boundary::word;
  const auto unit = load<uint16_t>(at - 2);
  if (boundary_ == Boundary::word) {
    return unit >= end_of_alphabets || !left_.contains(unit) ||
           (parts_unspaced_ && parts_unspaced_words(unit, load<uint16_t>(at)));
  }
  return unit == static_cast<uint8_t>(lines_.terminator) ||
         (lines_.ignore_byte_order_mark && at - begin == 2 && unit == 0xFEFF);
}

bool BoundaryRule::allows_utf16_end(const uint8_t* at, const uint8_t* end) const {
  if (end - at < 2) return boundary_ == Boundary::word;
  const auto unit = load<uint16_t>(at);
  if (boundary_ == Boundary::word) {
    return unit >= end_of_alphabets || !right_.contains(unit) ||
           (parts_unspaced_ && parts_unspaced_words(load<uint16_t>(at - 2), unit));
  }
  const auto terminates = [&](const uint8_t* place) {
    return place == end ||
           (end - place >= 2 && load<uint16_t>(place) == static_cast<uint8_t>(lines_.terminator));
  };
  return terminates(at) || (lines_.ignore_carriage_return && unit == '\r' && terminates(at + 2));
}

}  // namespace manymatch
