// Works out which bytes can be part of a match. No match spans any other byte.
#pragma once

#include "index/compiled_set.hpp"

namespace manymatch {

// Every byte that a match of the set can hold, and perhaps some others.
ByteSet find_matchable_bytes(const CompiledSet& set);

}  // namespace manymatch
