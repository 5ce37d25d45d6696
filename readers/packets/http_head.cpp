#include "packets/http_head.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "bytes.hpp"

namespace manymatch::readers {

bool opens_compressed_http_message(std::string_view payload) {
  using Words = std::array<std::string_view, 5>;
  static constexpr Words openings{"HTTP/1.1 ", "HTTP/1.0 ", "POST ", "PUT ", "PATCH "};
  static constexpr Words codings{"gzip", "deflate", "br", "zstd", "compress"};
  constexpr std::string_view content = "content-encoding:";
  constexpr std::string_view transfer = "transfer-encoding:";
  if (std::ranges::none_of(openings, [&](auto opening) { return payload.starts_with(opening); })) {
    return false;
  }
  for (std::string_view text; !(text = without_trailing(take_line(payload), "\r")).empty();) {
    const size_t colon = text.find(':');
    if (colon != content.size() - 1 && colon != transfer.size() - 1) continue;
    std::string line(text);
    for (char& byte : line) byte = static_cast<char>(std::tolower(static_cast<uint8_t>(byte)));
    if ((line.starts_with(content) || line.starts_with(transfer)) &&
        std::ranges::any_of(codings, [&](auto coding) { return line.find(coding) != npos; })) {
      return true;
    }
  }
  return false;
}

}  // namespace manymatch::readers
