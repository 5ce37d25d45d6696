// Indicators that a packet holds in binary, written as text so that they can be searched: its
// addresses, and the names and addresses in a DNS message. Each value ends with a line feed.
#pragma once

#include <string>
#include <string_view>

#include "packets/dissector.hpp"

namespace manymatch::readers {

// The source and the destination, and before them those of a tunnel.
std::string address_values(const Route& route);

// These give each different value once. A message that is cut short gives those that it has.
void append_dns_message_values(std::string& values, std::string_view message);
// In TCP, each message follows its length.
void append_dns_stream_values(std::string& values, std::string_view stream);

// All of those for a payload by itself.
std::string indicator_values(const Payload& payload);

}  // namespace manymatch::readers
