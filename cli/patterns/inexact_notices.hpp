// Notices about a list that is sought with mismatches, or that may be meant for --iupac.
#pragma once

#include "manymatch/index.hpp"
#include "notices.hpp"
#include "options/settings.hpp"

namespace manymatch::cli {

void give_inexact_notices(const Index& index, const Settings& settings, Notices& notices);

}  // namespace manymatch::cli
