// The two spellings of an international domain, by IDNA: "bücher.example" in a browser, and
// "xn--bcher-kva.example" in DNS and most logs.
#pragma once

#include <string>
#include <string_view>

namespace manymatch {

// Whether it has a byte past ASCII, or a label that opens with "xn--".
bool is_international(std::string_view domain);

// Each is empty if the name has no such spelling.
std::string ascii_spelling(std::string_view domain);
std::string unicode_spelling(const std::string& ascii_domain);

}  // namespace manymatch
