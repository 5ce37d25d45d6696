// The command's end of the pipeline.
#pragma once

#include "search/run.hpp"

namespace manymatch::cli {

// Searches every input on all threads, and reports in the order of the command line.
void search_all(Run& run);

}  // namespace manymatch::cli
