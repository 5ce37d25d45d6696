// What the segments of one TCP stream, or the fragments of one datagram, have in common.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "packets/dissector.hpp"

namespace manymatch::readers {

struct FlowKey {
  FlowKey(const Route& route, uint32_t id)
      : address_bytes(route.addresses.copy(addresses.data(), addresses.size())),
        tunnel(route.tunnel),
        id(id) {}
  explicit FlowKey(const Payload& payload) : FlowKey(payload.route, payload.id) {}

  bool operator==(const FlowKey&) const = default;

  struct Hash {
    size_t operator()(const FlowKey& key) const {
      static_assert(std::has_unique_object_representations_v<FlowKey>);
      return std::hash<std::string_view>()({reinterpret_cast<const char*>(&key), sizeof key});
    }
  };

  std::array<char, 32> addresses{};
  uint32_t address_bytes;
  uint32_t tunnel;
  uint32_t id;
  uint32_t series = 0;  // Tells apart flows that are alike in all else.
};

// In packets. A sender that counts uses an IPv4 identification again after 65,536.
inline constexpr uint64_t longest_wait_for_fragments = 60'000;

}  // namespace manymatch::readers
