// Lets the command name what is in readers/ without a prefix.
#pragma once

namespace manymatch::readers {}

namespace manymatch::cli {
using namespace readers;
}
