#include "rules/signature.hpp"

#include <array>

#include "manymatch/error.hpp"
#include "support/bytes.hpp"

namespace manymatch {
namespace {

constexpr std::string_view signature_digits = "0123456789abcdef?";
constexpr size_t any_digit = 16;

// The place of each byte among the digits, or a higher number.
constexpr auto signature_digit_values = [] {
  std::array<uint8_t, 256> values{};
  for (size_t byte = 0; byte < values.size(); ++byte) {
    values[byte] =
        static_cast<uint8_t>(signature_digits.find(static_cast<char>(ascii_lower(byte))));
  }
  return values;
}();

}  // namespace

std::string Signature::in_hex() const {
  std::string hex;
  for (size_t at = 0; at < bytes.size(); ++at) {
    for (const int shift : {4, 0}) {
      const bool is_known = (bytes_of(mask)[at] >> shift & 15) != 0;
      hex += signature_digits[is_known ? bytes_of(bytes)[at] >> shift & 15 : any_digit];
    }
  }
  return hex;
}

Signature Signature::widened() const {
  Signature wide;
  for (size_t at = 0; at < bytes.size(); ++at) {
    wide.bytes += {bytes[at], '\0'};
    wide.mask += {mask[at], whole_byte};
  }
  return wide;
}

void parse_signature(std::string_view hex, size_t entry, Signature& signature) {
  signature.bytes.resize(hex.size() / 2);
  signature.mask.resize(hex.size() / 2);
  char* const bytes = signature.bytes.data();
  char* const mask = signature.mask.data();
  size_t size = 0;
  for (size_t at = 0; at < hex.size(); ++at) {
    if (hex[at] == ' ' || hex[at] == '\t') continue;
    const uint8_t high = signature_digit_values[bytes_of(hex)[at]];
    const uint8_t low = ++at < hex.size() ? signature_digit_values[bytes_of(hex)[at]] : UINT8_MAX;
    if (high > any_digit || low > any_digit) {
      throw EntryError(
          ErrorCode::invalid_argument, entry,
          "is bad hex: column " + std::to_string(at) + " does not start a pair of hex digits");
    }
    bytes[size] = static_cast<char>(high % 16 << 4 | low % 16);
    mask[size++] =
        static_cast<char>((high == any_digit ? 0 : 0xF0) | (low == any_digit ? 0 : 0x0F));
  }
  signature.bytes.resize(size);
  signature.mask.resize(size);
  if (signature.mask.find(Signature::whole_byte) == std::string::npos) {
    throw EntryError(ErrorCode::invalid_argument, entry, "needs one whole byte without a wildcard");
  }
}

}  // namespace manymatch
