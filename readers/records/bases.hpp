// Sequences ignore case, since genomes have their repeats in lower case.
#pragma once

#include "manymatch/index.hpp"

namespace manymatch::readers {

// The index itself if it ignores case; else its patterns, compiled again with its rules and
// otherwise with these options.
Index ignoring_case_of_bases(Index index, CompileOptions options);

}  // namespace manymatch::readers
