#include "indicators/international_name.hpp"

#include <idn2.h>

#include <memory>
#include <new>

#include "indicators/characters.hpp"
#include "support/utf8.hpp"

namespace manymatch {
namespace {

std::string call_idn2(int (*convert)(const char*, char**, int), const std::string& name,
                      int flags) {
  char* output = nullptr;
  const int status = convert(name.c_str(), &output, flags);
  const std::unique_ptr<char, decltype(&idn2_free)> owner(output, idn2_free);
  if (status == IDN2_MALLOC) throw std::bad_alloc();
  return status == IDN2_OK ? output : "";
}

// Past ASCII. Curly quotes and dashes come along when a name is copied from a report.
bool holds_punctuation(std::string_view name) {
  const uint8_t* const end = bytes_of(name) + name.size();
  for (const uint8_t* at = bytes_of(name); at < end; ++at) {
    const int32_t code_point = character_at(at, end).code_point;
    if (code_point >= 0x80 && utf8proc_category_string(code_point)[0] == 'P') return true;
  }
  return false;
}

}  // namespace

bool is_international(std::string_view domain) {
  for (size_t at = 0; at < domain.size(); ++at) {
    const bool opens_label = at == 0 || domain[at - 1] == '.';
    if (static_cast<uint8_t>(domain[at]) >= 0x80) return true;
    if (opens_label && starts_in_any_case(domain.substr(at), "xn--")) return true;
  }
  return false;
}

std::string ascii_spelling(std::string_view domain) {
  constexpr size_t longest_name = 4 * IDN2_DOMAIN_MAX_LENGTH;
  if (domain.size() > longest_name) return {};
  const std::string name(domain);
  const std::string ascii = call_idn2(idn2_to_ascii_8z, name, IDN2_NONTRANSITIONAL);
  // Names with symbols or emoji were registered under the older standard, and still resolve.
  return !ascii.empty() || holds_punctuation(domain)
             ? ascii
             : call_idn2(idn2_to_ascii_8z, name, IDN2_TRANSITIONAL);
}

std::string unicode_spelling(const std::string& ascii_domain) {
  std::string unicode = call_idn2(idn2_to_unicode_8z8z, ascii_domain, 0);
  // A forged label may decode to another name altogether.
  return ascii_spelling(unicode) == ascii_domain ? unicode : "";
}

}  // namespace manymatch
