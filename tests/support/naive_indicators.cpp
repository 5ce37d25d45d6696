#include "support/naive_indicators.hpp"

#include <arpa/inet.h>
#include <strings.h>

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "support/characters.hpp"

namespace manymatch::test {
namespace {

using View = std::string_view;

constexpr View decimal_digits = "0123456789";
constexpr View hex_digits = "0123456789abcdefABCDEF";
constexpr View letters_and_digits =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
// The one international domain of the tests.
constexpr View unicode_name = "bücher.example";
constexpr View ascii_name = "xn--bcher-kva.example";

size_t leading(View text, View bytes) {
  return std::min(text.find_first_not_of(bytes), text.size());
}
bool is_made_of(View text, View bytes) { return leading(text, bytes) == text.size(); }
bool ends_in(View text, View bytes) {
  return !text.empty() && bytes.find(text.back()) != View::npos;
}
bool opens_like(View text, View opening) {
  return text.size() >= opening.size() &&
         (opening.empty() || strncasecmp(text.data(), opening.data(), opening.size()) == 0);
}
bool ends_like(View text, View ending) {
  return text.size() >= ending.size() &&
         opens_like(text.substr(text.size() - ending.size()), ending);
}
View without_last(View text, size_t count) { return text.substr(0, text.size() - count); }

bool opens_with_syslog_escape(View text) {
  return text.size() >= 4 && text.starts_with("#0") && is_made_of(text.substr(2, 1), "0123") &&
         is_made_of(text.substr(3, 1), "01234567");
}

bool ends_in_colour_code(View before) {
  const size_t bracket = before.rfind('[');
  if (bracket == View::npos || !ends_in(before, "mK")) return false;
  const View opening = before.substr(0, bracket);
  return is_made_of(without_last(before, 1).substr(bracket + 1), "0123456789;:") &&
         (opening.ends_with('\x1B') || opening.ends_with("#033") || opening.ends_with("\\u001b"));
}

// Whether a match would take the digits of an escape for its own.
bool cuts_escape(View before, View match, View after) {
  const std::string text = std::string(match) + std::string(after.substr(0, 3));
  if (before.ends_with('#')) return opens_with_syslog_escape('#' + text);
  if (!before.ends_with('%') || leading(text, hex_digits) < 2) return false;
  const auto byte = static_cast<char>(std::stoi(text.substr(0, 2), nullptr, 16));
  const bool is_wildcard = after.starts_with('%') && leading(after.substr(1), hex_digits) < 2;
  const View escaped = "\t\n\r !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
  return byte == 0 || (escaped.find(byte) != View::npos && !is_wildcard);
}

bool ends_in_escape(View before) {
  if (ends_in_colour_code(before)) return true;
  if (before.size() >= 4 && opens_with_syslog_escape(before.substr(before.size() - 4))) return true;
  const auto ends_as = [&](View opening, size_t digits) {
    return before.size() >= digits && without_last(before, digits).ends_with(opening) &&
           is_made_of(before.substr(before.size() - digits), hex_digits);
  };
  return ends_as("\\n", 0) || ends_as("\\r", 0) || ends_as("\\t", 0) || ends_as("\\x", 2) ||
         ends_as("\\u", 4) || ends_as("%", 2);
}

bool ends_in_word(View before, View bytes = letters_and_digits) {
  return ends_in(before, bytes) && !ends_in_escape(before);
}

// Of letters beyond ASCII, the tests use only these that have case.
bool is_in_name(int32_t code) {
  return code == '_' || code == U'é' || code == U'Ж' || code == U'ü' ||
         (code > 0 && code < 0x80 && letters_and_digits.find(char(code)) != View::npos);
}

bool follows_name(View before) {
  return !before.empty() && is_in_name(last_character(before).code) && !ends_in_escape(before);
}

bool opens_name(View after) { return !after.empty() && is_in_name(first_character(after).code); }

// As a string of '0' and '1', or empty if it is no address.
std::string bits_of(View padded) {
  std::string spelling(padded);
  for (size_t at = padded.size(); padded.find('.') != View::npos && at-- > padded.rfind(':') + 1;) {
    const size_t digits = leading(padded.substr(at), decimal_digits);
    if (digits == 0 || digits > 3 || ends_in(padded.substr(0, at), decimal_digits)) continue;
    spelling.replace(at, digits, std::to_string(std::stoi(std::string(padded.substr(at, digits)))));
  }
  unsigned char bytes[16];
  const bool is_ipv6 = spelling.find(':') != View::npos;
  if (inet_pton(is_ipv6 ? AF_INET6 : AF_INET, spelling.c_str(), bytes) != 1) return {};
  std::string bits;
  for (int bit = 0; bit < (is_ipv6 ? 128 : 32); ++bit) {
    bits += char('0' + (bytes[bit / 8] >> (7 - bit % 8) & 1));
  }
  return bits;
}

struct NaiveRange {
  std::string first;
  std::string last;
};

std::optional<NaiveRange> range_of(View entry) {
  const size_t cut = entry.find_first_of("/-");
  const std::string bits = bits_of(entry.substr(0, cut));
  if (bits.empty()) return std::nullopt;
  if (cut == View::npos) return {{bits, bits}};
  const std::string rest(entry.substr(cut + 1));
  if (entry[cut] == '-') return {{bits, bits_of(rest)}};
  if (!is_made_of(rest, decimal_digits)) return std::nullopt;
  const std::string prefix = bits.substr(0, std::stoul(rest));
  const size_t free = bits.size() - prefix.size();
  return {{prefix + std::string(free, '0'), prefix + std::string(free, '1')}};
}

// Its size, if the text opens with a group of an IPv6 address.
size_t opening_group(View text) {
  const size_t size = leading(text, letters_and_digits);
  return size <= 4 && is_made_of(text.substr(0, size), hex_digits) ? size : 0;
}

bool ends_in_group(View text) {
  for (size_t size = 1; size <= std::min<size_t>(4, text.size()); ++size) {
    const bool is_group = is_made_of(text.substr(text.size() - size), hex_digits);
    if (is_group && !ends_in_word(without_last(text, size))) return true;
  }
  return false;
}

bool is_whole_ipv4(View before) {
  return !before.ends_with('.') || !ends_in_word(without_last(before, 1), decimal_digits);
}

bool is_whole_ipv6(View before, View after) {
  if (before.ends_with(':') && !ends_in_escape(before = without_last(before, 1)) &&
      (before.ends_with(':') || ends_in_group(before))) {
    return false;
  }
  if (!after.starts_with(':')) return true;
  after.remove_prefix(1);
  const size_t group = opening_group(after);
  if (group == 0) return !after.starts_with(':');
  const bool is_port = group > 1 && is_made_of(after.substr(0, group), decimal_digits);
  after.remove_prefix(group);
  return is_port && !(after.starts_with(':') && opening_group(after.substr(1)) > 0);
}

// The size of the whole address that `rest` opens with, or 0.
size_t opening_address(View before, View rest) {
  if (ends_in_word(before)) return 0;
  for (size_t size = std::min<size_t>(leading(rest, "0123456789abcdefABCDEF.:"), 45); size > 0;
       --size) {
    const View after = rest.substr(size);
    if (leading(after, letters_and_digits) > 0) continue;
    const size_t bits = bits_of(rest.substr(0, size)).size();
    if (bits != 0 && cuts_escape(before, rest.substr(0, size), after)) return 0;
    if (bits == 32) return is_whole_ipv4(before) ? size : 0;
    if (bits == 128) return is_whole_ipv6(before, after) ? size : 0;
  }
  return 0;
}

bool holds(const NaiveRange& range, View before, std::string bits) {
  const std::string mapping = std::string(80, '0') + std::string(16, '1');
  const bool is_mapped = range.first.starts_with(mapping) && range.last.starts_with(mapping);
  if (is_mapped && bits.size() == 32 && !ends_like(before, "ffff:")) bits = mapping + bits;
  return range.first.size() == bits.size() && range.first <= bits && bits <= range.last;
}

// The parts of scheme://mailbox@host:port/path. All but the host may be empty, and so may that if
// the entry is of another type.
struct Parts {
  View scheme;
  View mailbox;
  View host;
  View tail;  // The port and the path.

  bool has_address() const { return is_made_of(host, "0123456789."); }
};

Parts parts_of(View entry) {
  Parts parts;
  if (const size_t cut = entry.find("://"); cut != View::npos) {
    parts.scheme = entry.substr(0, cut);
    entry.remove_prefix(cut + 3);
  }
  parts.mailbox = entry.substr(0, entry.find('@') + 1);
  entry.remove_prefix(entry.starts_with("*.") ? 2 : parts.mailbox.size());
  parts.host = entry.substr(0, entry.find_first_of(":/?"));
  parts.tail = entry.substr(parts.host.size());
  return parts.host.find('.') == View::npos ? Parts{} : parts;
}

std::string respelt(View text, const std::map<char, View>& escapes) {
  std::string spelling;
  for (const char byte : text)
    escapes.contains(byte) ? spelling += escapes.at(byte) : spelling += byte;
  return spelling;
}

// The tests' URLs hold no other characters that could be escaped.
std::vector<std::string> url_spellings(View text) {
  std::map<char, View> escapes{{':', "%3A"}, {'?', "%3F"}, {'=', "%3D"}};
  const std::string with_slashes = respelt(text, escapes);
  escapes['/'] = "%2F";
  return {std::string(text), respelt(text, {{'/', "\\/"}}), with_slashes, respelt(text, escapes)};
}

// The size of the host with which `rest` opens, if it is the entry's, or 0.
size_t opening_host(const Parts& parts, View before, View rest) {
  const View host = parts.host;
  if (parts.has_address()) {
    if (ends_in_word(before) || !is_whole_ipv4(before)) return 0;
    for (size_t size = std::min<size_t>(leading(rest, "0123456789."), 15); size > 0; --size) {
      if (bits_of(rest.substr(0, size)) == bits_of(host)) return size;
    }
    return 0;
  }
  if (follows_name(before) || before.ends_with('-')) return 0;
  const View twin = host == unicode_name ? ascii_name : host == ascii_name ? unicode_name : host;
  return opens_like(rest, host) ? host.size() : opens_like(rest, twin) ? twin.size() : 0;
}

bool may_end(const Parts& parts, View after) {
  if (parts.tail.find_first_of("/?") != View::npos) return true;
  if (!parts.tail.empty() || parts.has_address()) return leading(after, letters_and_digits) == 0;
  return !opens_name(after) && !after.starts_with('-') &&
         !(after.starts_with('.') && opens_name(after.substr(1)));
}

// The size of what `rest` opens with of the entry, from its mailbox or its host on, or 0.
size_t opening_parts(const Parts& parts, View before, View rest) {
  if (!parts.mailbox.empty()) {
    const bool follows_dotted = before.ends_with('.') && follows_name(without_last(before, 1));
    if (follows_name(before) || ends_in(before, "-+") || follows_dotted) return 0;
    if (!opens_like(rest, parts.mailbox)) return 0;
    before = {};
  }
  const size_t host = opening_host(parts, before, rest.substr(parts.mailbox.size()));
  if (host == 0) return 0;
  // A URL is escaped or padded, and not both; though zeros that open it do not count.
  const bool is_padded = std::ranges::any_of(decimal_digits, [&](char digit) {
    return rest.substr(0, host).find(std::string(".0") + digit) != View::npos;
  });
  const bool is_url = !parts.scheme.empty() || parts.tail.find_first_of("/?") != View::npos;
  for (const std::string& tail : url_spellings(parts.tail)) {
    const size_t size = parts.mailbox.size() + host + tail.size();
    if (opens_like(rest.substr(size - tail.size()), tail) && may_end(parts, rest.substr(size)))
      return size;
    if (is_padded || !is_url) break;
  }
  return 0;
}

// The size of the name as Windows' DNS log spells it, if `rest` opens with that, or 0.
size_t opening_labels(View name, View rest) {
  if (!rest.starts_with('(')) return 0;
  if (name == unicode_name) name = ascii_name;
  std::string labels = "(0)";
  for (size_t end = name.size(), start = end; start > 0; end = start - 1) {
    start = name.rfind('.', end - 1) + 1;
    labels.insert(
        0, '(' + std::to_string(end - start) + ')' + std::string(name.substr(start, end - start)));
  }
  return opens_like(rest, labels) ? labels.size() : 0;
}

// Where the match of an entry that is no range lies, if its host or its text is at `start`.
std::optional<std::pair<size_t, size_t>> literal_at(View entry, const Parts& parts, View text,
                                                    size_t start) {
  const View before = text.substr(0, start);
  const View rest = text.substr(start);
  const auto whole = [&](size_t size) {
    return size > 0 && !cuts_escape(before, rest.substr(0, size), rest.substr(size));
  };
  if (parts.host.empty()) {
    if (!opens_like(rest, entry)) return std::nullopt;
    const bool is_hash = entry.size() >= 8 && is_made_of(entry, hex_digits);
    const bool is_in_word = follows_name(before) || opens_name(rest.substr(entry.size()));
    if (is_hash && (is_in_word || !whole(entry.size()))) return std::nullopt;
    return {{start, start + entry.size()}};
  }
  if (parts.mailbox.empty() && parts.tail.empty() && !parts.has_address()) {
    if (const size_t size = opening_labels(parts.host, rest)) return {{start, start + size}};
  }
  const size_t size = opening_parts(parts, before, rest);
  if (!whole(size)) return std::nullopt;
  for (const std::string& scheme : url_spellings(std::string(parts.scheme) + "://")) {
    if (!parts.scheme.empty() && ends_like(before, scheme)) {
      return {{start - scheme.size(), start + size}};
    }
  }
  return {{start, start + size}};
}

}  // namespace

std::vector<Match> indicator_occurrences(const std::vector<std::string>& entries, View text) {
  std::vector<std::optional<NaiveRange>> ranges(entries.size());
  std::ranges::transform(entries, ranges.begin(), range_of);
  std::vector<Parts> parts(entries.size());
  std::ranges::transform(entries, parts.begin(), parts_of);
  std::vector<Match> found;
  for (size_t start = 0; start < text.size(); ++start) {
    const View before = text.substr(0, start);
    const size_t address = opening_address(before, text.substr(start));
    const std::string bits = bits_of(text.substr(start, address));
    for (uint32_t entry = 0; entry < entries.size(); ++entry) {
      if (ranges[entry]) {
        if (address > 0 && holds(*ranges[entry], before, bits))
          found.push_back({start, start + address, entry});
      } else if (const auto place = literal_at(entries[entry], parts[entry], text, start)) {
        found.push_back({place->first, place->second, entry});
      }
    }
  }
  std::ranges::sort(found, {},
                    [](const Match& m) { return std::tuple(m.start, m.end, m.pattern); });
  return found;
}

}  // namespace manymatch::test
