// Tells from the head of an HTTP/1 message that its body will not show its text.
#pragma once

#include <string_view>

namespace manymatch::readers {

// False for most payloads after a look at their first bytes.
bool opens_compressed_http_message(std::string_view payload);

}  // namespace manymatch::readers
