// IPv6 addresses, as RFC 4291 spells them. A colon is also punctuation, as in "src:2001:db8::1: no
// route", so one continues an address only if a group or another colon stands beyond it.
#include "indicators/address_reader.hpp"

namespace manymatch {
namespace {

constexpr unsigned all_groups = 8;
constexpr unsigned group_bits = 16;
constexpr ptrdiff_t group_digits = 4;

// One to four hex digits that end a word.
std::optional<SpeltAddress<uint32_t>> read_group(const Surroundings& text, const uint8_t* start) {
  uint32_t value = 0;
  const uint8_t* at = start;
  for (; at - start < group_digits && is_hex_digit(text.after(at)); ++at) {
    value = value << 4 | digit_value(*at);
  }
  if (at == start || is_alphanumeric(text.after(at))) return std::nullopt;
  return {{value, at}};
}

bool is_continued_before(const Surroundings& text, const uint8_t* start) {
  if (text.before(start) != ':' || text.follows_escape(start - 1)) return false;
  const uint8_t* const colon = start - 1;
  for (const uint8_t* at = colon; colon - at < group_digits && is_hex_digit(text.before(at));) {
    if (text.opens_word(--at)) return true;
  }
  return text.before(colon) == ':';
}

// Where an address has no room for it, a decimal number of several digits is its port.
bool is_continued_after(const Surroundings& text, const uint8_t* stop) {
  if (text.after(stop) != ':') return false;
  const uint8_t* const next = stop + 1;
  const auto group = read_group(text, next);
  if (!group) return text.after(next) == ':';
  const bool is_port = group->stop - next > 1 && std::all_of(next, group->stop, is_digit);
  return !is_port || (text.after(group->stop) == ':' && read_group(text, group->stop + 1));
}

// Groups with single colons between them, of which the last two may be written as IPv4.
struct Groups {
  Ipv6 value = 0;
  unsigned count = 0;
  const uint8_t* stop;
  bool ends_dotted = false;
};

Groups read_groups(const Surroundings& text, const uint8_t* start, unsigned most) {
  Groups groups{.stop = start};
  for (const uint8_t* at = start; groups.count < most; at = groups.stop + 1) {
    const auto group = read_group(text, at);
    if (!group) break;
    if (text.after(group->stop) == '.' && groups.count + 2 <= most) {
      const auto quad = read_dotted_quad(text, at);
      if (quad && !is_alphanumeric(text.after(quad->stop))) {
        return {groups.value << 32 | quad->address, groups.count + 2, quad->stop, true};
      }
    }
    groups = {groups.value << group_bits | group->address, groups.count + 1, group->stop};
    if (text.after(groups.stop) != ':') break;
  }
  return groups;
}

}  // namespace

std::optional<SpeltAddress<Ipv6>> read_whole_ipv6(const Surroundings& text, const uint8_t* start) {
  if (!text.opens_word(start) || is_continued_before(text, start)) return std::nullopt;
  const Groups head = read_groups(text, start, all_groups);
  SpeltAddress<Ipv6> found{head.value, head.stop};
  if (head.count < all_groups) {
    if (head.ends_dotted || text.after(head.stop) != ':' || text.after(head.stop + 1) != ':') {
      return std::nullopt;
    }
    // "::" stands for at least one group.
    const Groups tail = read_groups(text, head.stop + 2, all_groups - 1 - head.count);
    const Ipv6 high = head.count == 0 ? 0 : head.value << (group_bits * (all_groups - head.count));
    found = {high | tail.value, tail.stop};
  }
  if (is_alphanumeric(text.after(found.stop)) || is_continued_after(text, found.stop)) {
    return std::nullopt;
  }
  return found;
}

}  // namespace manymatch
