// Lets many threads scan while the caller gets the matches in order, in bounded memory.
#pragma once

#include "scan/scan.hpp"

namespace manymatch {

// Scans on the whole team, and calls `deliver` with the blocks' matches, in order and on this
// thread. Returns false if `deliver` stopped it.
bool find_in_order(Scan& scan, Deliver deliver);

}  // namespace manymatch
