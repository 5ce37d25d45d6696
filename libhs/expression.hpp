// Reads a regular expression that is only a literal, such as `GET /\x00a\.b`.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace manymatch::hs {

// The message goes on from "pattern N", as in "is empty".
class Refusal : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The bytes that it matches. Throws Refusal, naming the construct, if it is anything more.
std::string parse_literal(std::string_view expression);

}  // namespace manymatch::hs
