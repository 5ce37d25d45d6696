#include "indicators/indicator_verifier.hpp"

#include <array>

#include "indicators/surroundings.hpp"
#include "support/utf8.hpp"

namespace manymatch {
namespace {

constexpr std::array<std::string_view, 4> scheme_separators{"://", ":\\/\\/", "%3A//", "%3A%2F%2F"};
constexpr ptrdiff_t octet_digits = 3;

// Scripts without case, such as Chinese, put no space between a word and a name that it quotes.
bool continues_word(Character character) {
  const int32_t code_point = character.code_point;
  if (code_point == Character::invalid) return false;
  if (code_point < 0x80) return is_alphanumeric(code_point) || code_point == '_';
  const utf8proc_category_t category = utf8proc_category(code_point);
  return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL;
}

bool has_word_before(const Surroundings& text, const uint8_t* at) {
  return at > text.begin && continues_word(character_before(text.begin, at)) &&
         !text.follows_escape(at);
}

bool has_word_after(const Surroundings& text, const uint8_t* at) {
  return at < text.end && continues_word(character_at(at, text.end));
}

bool allows_end(KeyEdges::Right edge, const Surroundings& text, const uint8_t* stop) {
  const uint8_t next = text.after(stop);
  switch (edge) {
    case KeyEdges::Right::word:
      return !has_word_after(text, stop);
    case KeyEdges::Right::domain:
      return next != '-' && !has_word_after(text, next == '.' ? stop + 1 : stop);
    case KeyEdges::Right::number:
      return !is_alphanumeric(next);
    default:
      return true;
  }
}

// Where the address starts, with any zeros that pad it. Null if it is part of something longer.
const uint8_t* start_of_ipv4(const Surroundings& text, const uint8_t* key) {
  const uint8_t* const dot = std::find(key, text.end, '.');
  for (const uint8_t* start = key; dot - start <= octet_digits; --start) {
    if (text.opens_ipv4(start)) return start;
    if (text.before(start) != '0') break;
  }
  return nullptr;
}

// The same for any type.
const uint8_t* start_of(KeyEdges::Left edge, const Surroundings& text, const uint8_t* key) {
  if (edge == KeyEdges::Left::ipv4) return start_of_ipv4(text, key);
  const uint8_t last = text.before(key);
  const bool continues_mailbox = last == '+' || (last == '.' && has_word_before(text, key - 1));
  const bool is_continued = has_word_before(text, key) ||
                            (edge != KeyEdges::Left::word && last == '-') ||
                            (edge == KeyEdges::Left::mailbox && continues_mailbox);
  return is_continued ? nullptr : key;
}

const uint8_t* with_scheme(std::string_view scheme, const Surroundings& text, const uint8_t* host) {
  for (const std::string_view separator : scheme_separators) {
    if (!equal_in_any_case(text.last(host, separator.size()), separator)) continue;
    const uint8_t* const scheme_end = host - separator.size();
    if (equal_in_any_case(text.last(scheme_end, scheme.size()), scheme))
      return scheme_end - scheme.size();
  }
  return host;
}

}  // namespace

VerifierTraits IndicatorVerifier::traits() const {
  const size_t zeros = has_ipv4 ? octet_digits - 1 : 0;
  const size_t scheme = schemes.size() > 0 ? longest_scheme + scheme_separators.back().size() : 0;
  const auto lead = static_cast<uint32_t>(zeros + scheme);
  return {.moves_matches = lead > 0, .furthest_anchor = lead};
}

bool IndicatorVerifier::verify(Match& match, const Vicinity& vicinity) const {
  const Surroundings text{vicinity.begin, vicinity.end};
  const auto [left, right, scheme] = edges[match.pattern];
  const uint8_t* const key = vicinity.view.at(match.start);
  const uint8_t* const stop = vicinity.view.at(match.end);
  if (stop > text.end || !allows_end(right, text, stop)) return false;
  const uint8_t* start = key;
  if (left != KeyEdges::Left::anything) {
    start = start_of(left, text, key);
    if (start == nullptr || text.opens_within_escape(start, stop)) return false;
  }
  if (scheme != 0) start = with_scheme(schemes[scheme - 1], text, start);
  match.start -= key - start;
  return true;
}

}  // namespace manymatch
