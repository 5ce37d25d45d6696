// What is searched of one packet, when packets are not reassembled.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace manymatch::readers {

// The most bytes of its neighbours that a packet is searched with. It costs that however small it
// is.
inline constexpr size_t longest_reach = size_t{16} << 10;

// The bytes on both sides of the place where a segment or a fragment begins. If "xx evil." was
// followed by "example yy", a match of "evil.example" crosses the second packet's seam.
struct Seam {
  std::string before{};  // Empty if there is no seam.
  std::string_view after{};
  size_t resent = 0;    // The first bytes of `after`, which an earlier packet had too.
  size_t searched = 0;  // The last bytes of `before`, which an earlier look at the packet had too.
};

struct Packet {
  uint64_t number = 0;
  std::string_view payload{};
  std::string values{};  // See indicator_values.hpp.
  Seam seam{};
  bool is_second_look = false;  // Only its seam is new.
};

}  // namespace manymatch::readers
