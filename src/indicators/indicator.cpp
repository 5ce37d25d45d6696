#include "indicators/indicator.hpp"

#include "indicators/address.hpp"
#include "indicators/characters.hpp"
#include "indicators/international_name.hpp"

namespace manymatch {
namespace {

bool is_made_of_alphanumerics_and(std::string_view others, std::string_view text) {
  return std::ranges::all_of(text, [&](char byte) {
    return is_alphanumeric(byte) || static_cast<uint8_t>(byte) >= 0x80 ||
           std::ranges::find(others, byte) != others.end();
  });
}

bool read_domain(std::string_view name, bool names_host, Indicator& indicator) {
  const std::string_view domain = bare_domain(name);
  const bool has_dot = domain.find('.') != std::string_view::npos || name.starts_with("*.");
  if (domain.empty() || !(has_dot || names_host) || !is_made_of_alphanumerics_and("-_.", domain)) {
    return false;
  }
  indicator.type = Indicator::Type::domain;
  indicator.host = domain;
  indicator.is_doubtful = is_decimal(domain.substr(domain.rfind('.') + 1)) ||
                          domain.starts_with('.') || domain.ends_with('.') ||
                          domain.find("..") != std::string_view::npos;
  if (!is_international(domain)) return true;
  indicator.ascii_host = ascii_spelling(domain);
  indicator.unicode_host = unicode_spelling(indicator.ascii_host);
  indicator.is_doubtful |= indicator.ascii_host.empty();
  return true;
}

bool read_host(std::string_view host, bool names_host, Indicator& indicator) {
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  indicator.host = is_bracketed ? host.substr(1, host.size() - 2) : host;
  if (is_bracketed ||
      (indicator.port.starts_with('|') && host.find(':') != std::string_view::npos)) {
    indicator.type = Indicator::Type::ipv6;
    return parse_address<Ipv6>(indicator.host).has_value();
  }
  indicator.type = Indicator::Type::ipv4;
  return parse_address<Ipv4>(host) || read_domain(host, names_host, indicator);
}

// Each of these removes a part from one end of the text, and returns it.

std::string_view take_scheme(std::string_view& text) {
  const std::string_view scheme = text.substr(0, text.find("://"));
  if (scheme.size() == text.size() || scheme.empty() ||
      !is_made_of_alphanumerics_and("+-.", scheme)) {
    return {};
  }
  text.remove_prefix(scheme.size() + 3);
  return scheme;
}

std::string_view take_last(std::string_view& text, size_t from) {
  const std::string_view part = text.substr(std::min(from, text.size()));
  text.remove_suffix(part.size());
  return part;
}

std::string_view take_path(std::string_view& text) {
  const auto opens_path = [](char byte) { return byte == '/' || byte == '?' || byte == '#'; };
  return take_last(text, std::ranges::find_if(text, opens_path) - text.begin());
}

std::string_view take_port(std::string_view& text) {
  constexpr size_t most_digits = 5;
  const size_t digits = std::find_if_not(text.rbegin(), text.rend(), is_digit) - text.rbegin();
  if (digits == 0 || digits > most_digits || digits == text.size()) return {};
  const size_t mark = text.size() - digits - 1;
  return text[mark] == ':' || text[mark] == '|' ? take_last(text, mark) : std::string_view();
}

std::string_view take_user(std::string_view& text) {
  const std::string_view user = text.substr(0, text.rfind('@') + 1);
  text.remove_prefix(user.size());
  return user;
}

}  // namespace

std::string_view bare_domain(std::string_view name) {
  if (name.starts_with("*.")) name.remove_prefix(1);
  if (name.starts_with('.')) name.remove_prefix(1);
  if (name.ends_with('.')) name.remove_suffix(1);
  return name;
}

std::optional<Indicator> recognize_indicator(std::string_view word, bool names_host) {
  constexpr size_t shortest_hash = 8;  // CRC-32.
  Indicator indicator{Indicator::Type::hash, word};
  if (word.size() >= shortest_hash && std::ranges::all_of(word, is_hex_digit)) return indicator;
  if (!is_dotted_number(word) && is_range(word)) return {{Indicator::Type::addresses, word}};

  std::string_view host = word;
  indicator.scheme = take_scheme(host);
  indicator.path = take_path(host);
  // These are the wildcards of an ad-block list.
  if (indicator.scheme.empty() && indicator.path.find_first_of("*^") != std::string_view::npos) {
    return std::nullopt;
  }
  indicator.port = take_port(host);
  if (indicator.is_url() && indicator.port.starts_with('|')) return std::nullopt;
  // Logs leave out a URL's user and password, so only a mail address keeps this.
  if (const std::string_view user = take_user(host); indicator.scheme.empty() && !user.empty()) {
    const bool is_mailbox =
        user.size() > 1 && !indicator.is_url() && indicator.port.empty() &&
        is_made_of_alphanumerics_and("._-+'=&%$!~", user.substr(0, user.size() - 1));
    if (!is_mailbox) return std::nullopt;
    indicator.mailbox = user;
  }
  if (!read_host(host, names_host || !indicator.scheme.empty(), indicator)) return std::nullopt;
  const bool is_plain_domain =
      indicator.type == Indicator::Type::domain && indicator.host.data() == host.data();
  if (!indicator.mailbox.empty() && !is_plain_domain) return std::nullopt;
  if (indicator.is_doubtful && host.size() < word.size()) return std::nullopt;
  // Between a name and its port or path, a final dot is part of what is sought.
  if (!indicator.port.empty() || !indicator.path.empty()) {
    if (host.ends_with('.')) indicator.host = {indicator.host.data(), indicator.host.size() + 1};
  }
  return indicator;
}

}  // namespace manymatch
