#pragma once

#include <functional>

#include "scan/scan.hpp"

namespace manymatch {

// Scans on the whole team, and calls `deliver` with the blocks' matches, in order and on this
// thread. Returns false if `deliver` or keep_going stopped it.
bool find_in_order(const Scan& scan, const std::function<bool(std::span<Match>)>& deliver);

}  // namespace manymatch
