// Decides whether the GPU can serve a scan.
#pragma once

#include "scan/scan_setup.hpp"

namespace manymatch::cuda {

// Throws Error, naming it, if the set or the options hold a rule that the GPU has no kernel for.
void refuse_unserved_rules(const ScanSetup& setup);

}  // namespace manymatch::cuda
