// The matches in files, for a program to use and not to print.
#pragma once

#include <functional>
#include <stop_token>

#include "input/input_options.hpp"
#include "notices.hpp"
#include "pipeline/match_columns.hpp"
#include "records/format_options.hpp"

namespace manymatch::readers {

struct FileQuery : InputOptions, FormatOptions {};

// It is called by one thread at a time, in the order of the matches.
using ColumnSink = std::function<void(const MatchColumns&)>;

// Throws Failure, which names the file, once all that precedes the fault has been given.
void find_in_files(const Index& index, ScanOptions options, const FileQuery& query,
                   const ColumnSink& sink, Notices& notices, const std::stop_token& stop);

}  // namespace manymatch::readers
