// Reads mates, as records that alternate between the first and the second of a pair.
#pragma once

#include "input/record_reader.hpp"

namespace manymatch::readers {

// Without a `second`, the mates are interleaved in the first. A chunk holds whole pairs. After the
// last good one it throws Failure if a record lacks its mate, or the mate has another name.
std::unique_ptr<RecordReader> make_pair_reader(std::unique_ptr<RecordReader> first,
                                               std::unique_ptr<RecordReader> second);

}  // namespace manymatch::readers
