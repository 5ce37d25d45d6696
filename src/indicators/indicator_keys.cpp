#include "indicators/indicator_keys.hpp"

#include "indicators/address.hpp"
#include "indicators/characters.hpp"

namespace manymatch {
namespace {

// Servers refuse URLs far shorter than this, and each spelling of one is a copy of it.
constexpr size_t longest_respelt_url = size_t{64} << 10;

KeyEdges edges_of(const Indicator& indicator) {
  using Type = Indicator::Type;
  using Left = KeyEdges::Left;
  using Right = KeyEdges::Right;
  KeyEdges edges;
  if (indicator.type == Type::hash) edges = {Left::word, Right::word};
  if (indicator.type == Type::domain) edges = {Left::domain, Right::domain};
  if (indicator.type == Type::ipv4) edges = {Left::ipv4, Right::number};
  if (!indicator.mailbox.empty()) edges.left = Left::mailbox;
  if (!indicator.port.empty()) edges.right = Right::number;
  if (!indicator.path.empty()) edges.right = Right::anything;
  return edges;
}

std::string as_dns_labels(std::string_view domain) {
  std::string labels;
  while (!domain.empty()) {
    const std::string_view label = domain.substr(0, domain.find('.'));
    labels.append("(").append(std::to_string(label.size())).append(")").append(label);
    domain.remove_prefix(std::min(label.size() + 1, domain.size()));
  }
  return labels += "(0)";
}

// Encoders differ in what they leave alone, beside RFC 3986's unreserved characters.
auto percent_encoder(std::string_view spared) {
  return [spared](std::string_view url) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    constexpr std::string_view unreserved = "-._~";
    std::string encoded;
    for (const char byte : url) {
      const auto value = static_cast<uint8_t>(byte);
      if (is_alphanumeric(byte) || unreserved.find(byte) != std::string_view::npos ||
          spared.find(byte) != std::string_view::npos) {
        encoded += byte;
      } else {
        encoded += {'%', digits[value >> 4], digits[value & 15]};
      }
    }
    return encoded;
  };
}

std::string with_escaped_slashes(std::string_view url) {
  std::string escaped;
  for (const char byte : url) byte == '/' ? escaped += "\\/" : escaped += byte;
  return escaped;
}

void add_encoded_urls(Spellings& urls) {
  if (urls.front().size() > longest_respelt_url) return;
  add_respelt(urls, with_escaped_slashes, percent_encoder(""),
              percent_encoder("!'()*"),                 // JavaScript's encodeURIComponent.
              percent_encoder("/"),                     // Python's quote.
              percent_encoder("!#$%&'()*+,/:;=?@[]"));  // A browser, as it sends the request.
}

void list_hosts(const Indicator& indicator, Spellings& hosts) {
  hosts.resize(1);
  std::string& first = hosts.front();
  first = indicator.host;
  const auto add = [&](const std::string& host) {
    if (!host.empty() && std::ranges::count(hosts, host) == 0) hosts.push_back(host);
  };
  if (indicator.type == Indicator::Type::ipv4) {
    first = without_padding(first);
  } else if (indicator.type == Indicator::Type::ipv6) {
    first = '[' + first + ']';
    if (const auto address = parse_address<Ipv6>(indicator.host))
      add('[' + spell_ipv6(*address) + ']');
  } else {
    add(indicator.ascii_host);
    add(indicator.unicode_host);
  }
}

// Takes each spelling of `text` that has more zeros in the next few octets, which follow the first
// dot from `from` on. It leaves the text as it was.
void take_padded(std::string& text, size_t from, int octets, const auto& take) {
  if (octets == 0) return;
  const size_t start = text.find('.', from) + 1;
  size_t digits = 0;
  while (start + digits < text.size() && is_digit(text[start + digits])) ++digits;
  take_padded(text, start, octets - 1, take);
  for (size_t width = digits; width < 3; ++width) {
    take(text.insert(start, 1, '0'));
    take_padded(text, start, octets - 1, take);
  }
  text.erase(start, 3 - digits);
}

}  // namespace

void for_each_key(const Indicator& indicator, uint16_t scheme, Spellings& spellings,
                  FunctionRef<void(std::string_view key, KeyEdges edges)> take) {
  KeyEdges edges = edges_of(indicator);
  edges.scheme = scheme;
  if (indicator.host.empty()) return take(indicator.shown, edges);

  list_hosts(indicator, spellings);
  for (std::string& spelling : spellings) {
    if (!indicator.mailbox.empty()) spelling.insert(0, indicator.mailbox);
    if (!indicator.port.empty()) spelling.append(":").append(indicator.port.substr(1));
    spelling += indicator.path;
  }
  if (indicator.port.starts_with('|')) {
    take(indicator.shown, {std::max(edges.left, KeyEdges::Left::word), edges.right});
  }
  if (indicator.is_url()) add_encoded_urls(spellings);
  for (const std::string& spelling : spellings) take(spelling, edges);

  const bool is_host_alone =
      indicator.mailbox.empty() && indicator.port.empty() && indicator.path.empty();
  if (indicator.type == Indicator::Type::ipv4) {
    if (spellings.front().size() > longest_respelt_url) return;
    take_padded(spellings.front(), 0, 3, [&](std::string_view padded) { take(padded, edges); });
  } else if (indicator.type == Indicator::Type::domain && is_host_alone && !indicator.is_doubtful) {
    constexpr size_t longest_dns_name = 255;
    const std::string_view name =
        indicator.ascii_host.empty() ? indicator.host : indicator.ascii_host;
    if (name.size() <= longest_dns_name) take(as_dns_labels(name), {});
  }
}

}  // namespace manymatch
