// The keys of an indicator: one for each way that a text may spell it.
//
//   bad.example         (3)bad(7)example(0), as Windows' DNS log has it
//   bücher.example      xn--bcher-kva.example
//   bad.example/a?b     bad.example\/a?b in JSON, and bad.example%2Fa%3Fb inside another URL
//   192.0.2.7           192.000.002.007, and each way between
//
// A URL's scheme and a first octet's zeros are in no key. The verifier adds them to a match.
#pragma once

#include "indicators/indicator.hpp"
#include "indicators/indicator_verifier.hpp"
#include "rules/spellings.hpp"
#include "support/function_ref.hpp"

namespace manymatch {

// Not for the type `addresses`. `scheme` is as in KeyEdges, and `spellings` is only room to work
// in.
void for_each_key(const Indicator& indicator, uint16_t scheme, Spellings& spellings,
                  FunctionRef<void(std::string_view key, KeyEdges edges)> take);

}  // namespace manymatch
