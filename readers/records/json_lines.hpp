// JSON Lines, through simdjson. A record is a line that is not blank, and its texts are its
// strings and numbers.
#pragma once

#include "input/record_reader.hpp"
#include "records/fields.hpp"

namespace manymatch::readers {

std::unique_ptr<RecordReader> make_json_lines_reader(ByteSource& source, size_t chunk_size);
// A path is keys joined by dots, and takes in every text below it. None stands for all.
std::unique_ptr<Fields> make_json_fields(std::vector<std::string> paths);

}  // namespace manymatch::readers
