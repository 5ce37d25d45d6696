#include "indicators/feed_reader.hpp"

#include <array>
#include <utility>

#include "indicators/address.hpp"
#include "indicators/characters.hpp"
#include "indicators/defanging.hpp"
#include "manymatch/error.hpp"

namespace manymatch {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_blank(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
bool ends_cell(char byte) { return is_blank(byte) || byte == ',' || byte == ';'; }

std::string_view stripped(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";  // Comes along from a report.
  for (size_t size = npos; size != text.size();) {
    size = text.size();
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    if (text.starts_with(no_break_space)) text.remove_prefix(no_break_space.size());
    if (text.ends_with(no_break_space)) text.remove_suffix(no_break_space.size());
  }
  return text;
}

std::string_view first_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char byte) { return is_blank(byte); })};
}

std::string_view first_cell(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char byte) { return ends_cell(byte); })};
}

bool is_comment_line(std::string_view line) {
  return line.empty() || line[0] == '#' || line[0] == ';' || line[0] == '!' ||
         (starts_in_any_case(line, "[adblock") && line.ends_with(']'));
}

// A '#' inside a word may be a URL's fragment.
std::string_view without_comment(std::string_view line) {
  for (size_t at = line.find('#', 1); at != npos; at = line.find('#', at + 1)) {
    if (is_blank(line[at - 1])) return stripped(line.substr(0, at));
  }
  return line;
}

// A URL may hold commas and semicolons, which end any other indicator.
std::optional<Indicator> opening_indicator(std::string_view text) {
  const std::string_view cell = first_cell(text);
  std::optional<Indicator> indicator = recognize_indicator(cell);
  const bool goes_on = cell.size() < text.size() && !is_blank(text[cell.size()]);
  if (goes_on && indicator && !indicator->path.empty())
    return recognize_indicator(first_word(text));
  return indicator;
}

// As in "site.example,~other.example##.advert", which hides a part of those sites' pages.
bool is_cosmetic_rule(std::string_view line) {
  const size_t mark = line.find('#');
  if (mark == npos || line.substr(0, mark).find_first_of("/: \t") != npos) return false;
  const size_t second_mark = line.find_first_not_of("@?$%", mark + 1);
  return second_mark != npos && line[second_mark] == '#';
}

// The addresses that a hosts file gives to the names that it blocks, and to its own.
bool is_sinkhole(std::string_view word) {
  if (const auto address = parse_address<Ipv4>(word)) {
    return *address == 0 || *address == UINT32_MAX || *address >> 24 == 127 ||
           *address >> 16 == (169U << 8 | 254);
  }
  const auto address = parse_address<Ipv6>(word.substr(0, word.find('%')));
  return address && (*address <= 1 || *address >> 118 == 0xFE80 >> 6);
}

bool is_name_of_own_machine(std::string_view name) {
  static constexpr std::array<std::string_view, 9> names{"local",        "localdomain",
                                                         "localhost",    "localhost.localdomain",
                                                         "localhost4",   "localhost4.localdomain4",
                                                         "localhost6",   "localhost6.localdomain6",
                                                         "broadcasthost"};
  return starts_in_any_case(name, "ip6-") || is_sinkhole(name) ||
         std::ranges::any_of(names,
                             [&](auto own) { return equal_in_any_case(bare_domain(name), own); });
}

bool resembles_address(std::string_view text) {
  const auto fits_ipv6 = [](char byte) { return is_hex_digit(byte) || byte == ':' || byte == '.'; };
  return (is_dotted_number(text) && std::ranges::count(text, '.') >= 2) ||
         (std::ranges::all_of(text, fits_ipv6) && std::ranges::count(text, ':') >= 2);
}

// Whether it was meant as a range. An address and a path, such as 10.0.0.1/a.sh, is a URL.
bool resembles_range(std::string_view word) {
  const auto is_cut = [](char byte) { return byte == '/' || byte == '-'; };
  const std::string_view first(word.begin(), std::ranges::find_if(word, is_cut));
  if (first.size() == word.size() || !resembles_address(first)) return false;
  const std::string_view rest = word.substr(first.size() + 1);
  if (word[first.size()] == '-') {
    return resembles_address(rest) && is_range(first) && without_padding(first) == first;
  }
  const std::string_view length = first_cell(rest);
  return !length.empty() && is_dotted_number(length.substr(length.starts_with('-')));
}

// An index that a release has saved must load, so no further entry may ever be refused here.
void refuse_if_malformed(std::string_view line, size_t entry) {
  if (resembles_range(first_word(line)) && !is_range(first_cell(line))) {
    throw EntryError(ErrorCode::invalid_argument, entry,
                     "is a malformed range; write it as 10.8.0.0/20, 2001:db8::/32 or "
                     "10.8.0.1-10.8.0.9");
  }
  if (bare_domain(line).empty()) {
    throw EntryError(ErrorCode::invalid_argument, entry, "names no domain once it is cleaned");
  }
}

}  // namespace

std::span<const Indicator> FeedReader::read(std::string_view line, size_t entry) {
  entry_ = entry;
  is_counted_ = false;
  indicators_.clear();
  line = stripped(line);
  if (is_comment_line(line)) return {};
  line = without_comment(line);
  const bool has_backslash = line.find('\\') != npos;
  has_backslash ? refang_with_backslashes(line, clean_) : refang(line, clean_);
  if (!has_backslash) refuse_if_malformed(clean_, entry);
  if (read_ad_block_rule(clean_) || read_spaced_range(clean_) || read_hosts_line(clean_) ||
      read_indicator_and_comment(clean_)) {
    return indicators_;
  }
  refang(line, clean_);
  add_unrecognized(clean_);
  return indicators_;
}

bool FeedReader::read_ad_block_rule(std::string_view line) {
  const bool is_host_rule = line.starts_with("||");
  // The option badfilter turns off another list's rule.
  if (line.starts_with("@@") || is_cosmetic_rule(line) ||
      (is_host_rule && line.ends_with("badfilter"))) {
    count(report_.skipped);
    return true;
  }
  const size_t caret = is_host_rule ? line.find('^') : npos;
  if (caret == npos) return false;
  const std::string_view options = line.substr(caret + 1);
  if (!options.empty() && options != "|" && !options.starts_with('$')) return false;
  std::optional<Indicator> indicator = recognize_indicator(line.substr(2, caret - 2), true);
  if (!indicator || indicator->is_doubtful) return false;
  indicators_.push_back(std::move(*indicator));
  return true;
}

bool FeedReader::read_spaced_range(std::string_view line) {
  const size_t dash = line.find('-');
  if (dash == npos || first_word(line).size() == line.size()) return false;
  const std::string_view rest = stripped(line.substr(dash + 1));
  const std::string_view first = stripped(line.substr(0, dash));
  const std::string_view last = first_cell(rest);
  if (!is_range(first) || !is_range(last)) return false;
  std::string range = std::string(first).append("-").append(last);
  if (!is_range(range)) {
    add_unrecognized(line);
    return true;
  }
  check_comment(rest.substr(last.size()));
  clean_ = std::move(range);
  indicators_.push_back({Indicator::Type::addresses, clean_});
  return true;
}

bool FeedReader::read_hosts_line(std::string_view line) {
  const std::string_view address = first_word(line);
  std::string_view names = stripped(line.substr(address.size()));
  if (names.empty()) return false;
  // The standard head names multicast groups too.
  const bool is_standard = starts_in_any_case(names, "ip6-") && parse_address<Ipv6>(address);
  const bool has_comment = ends_cell(names[0]) || names[0] == '-' || is_decimal(first_cell(names));
  if (has_comment || !(is_standard || is_sinkhole(address))) return false;
  names = names.substr(0, names.find_first_of("#;"));
  for (; !names.empty(); names = stripped(names.substr(first_word(names).size()))) {
    if (!is_name_of_own_machine(first_word(names))) add_host(first_word(names));
  }
  return true;
}

bool FeedReader::read_indicator_and_comment(std::string_view line) {
  std::optional<Indicator> indicator = opening_indicator(line);
  if (!indicator) return false;
  const std::string_view comment = line.substr(indicator->shown.size());
  if (indicator->is_doubtful && !comment.empty()) return false;
  if (indicator->is_doubtful) count(report_.unrecognized);
  check_comment(comment);
  indicators_.push_back(std::move(*indicator));
  return true;
}

void FeedReader::add_host(std::string_view name) {
  std::optional<Indicator> indicator = recognize_indicator(name, true);
  if (!indicator) return add_unrecognized(name);
  if (indicator->is_doubtful) count(report_.unrecognized);
  indicators_.push_back(std::move(*indicator));
}

void FeedReader::add_unrecognized(std::string_view text) {
  count(report_.unrecognized);
  indicators_.push_back({Indicator::Type::plain, text});
}

void FeedReader::check_comment(std::string_view comment) {
  constexpr size_t shortest_digest = 32;
  while (!comment.empty() && ends_cell(comment.front())) comment.remove_prefix(1);
  if (comment.empty()) return;
  const std::optional<Indicator> other = opening_indicator(comment);
  // A date or a count may have as many digits as a short hash.
  const bool is_number =
      is_decimal(first_cell(comment)) && first_cell(comment).size() < shortest_digest;
  if (other && !other->is_doubtful && !is_number) count(report_.crowded);
}

void FeedReader::count(EntryCount& entries) {
  if (std::exchange(is_counted_, true)) return;
  if (entries.count++ == 0) entries.first = entry_;
}

}  // namespace manymatch
