// The entries of a threat feed that may not be sought as its author meant. Under the `indicators`
// rule, Index::info() has them, so that a program can tell its user.
#pragma once

#include <cstdint>

namespace manymatch {

struct EntryCount {
  uint64_t count = 0;
  uint64_t first = 0;  // Its place in the list, if there is one.
};

struct FeedReport {
  EntryCount unrecognized;  // Of no known type, and so sought as they are written.
  EntryCount skipped;       // An ad-block list's exceptions and cosmetic rules.
  EntryCount crowded;       // Their comment opens with another indicator, which is not sought.
};

}  // namespace manymatch
