// Older commands applied some rules themselves, and saved the result as plain entries. This turns
// those back into the user's entries and the library's rule, so that they match as a list would
// today.
#pragma once

#include "index/set_source.hpp"

namespace manymatch {

// The source is from a file of this format version, and has been checked.
void upgrade(SetSource& source, uint32_t format_version);

}  // namespace manymatch
