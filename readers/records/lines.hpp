// Lines as records, for the reports that treat both alike.
#pragma once

#include "input/record_reader.hpp"
#include "manymatch/options.hpp"

namespace manymatch::readers {

// A record's body lacks the terminator and what the rules ignore, and its offset is the body's in
// the source.
std::unique_ptr<RecordReader> make_line_record_reader(ByteSource& source, size_t chunk_size,
                                                      LineRules rules);

}  // namespace manymatch::readers
