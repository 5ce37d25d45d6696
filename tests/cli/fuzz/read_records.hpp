// What the fuzzer of captures checks: the records do not depend on the chunk size.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "failure.hpp"
#include "input/record_reader.hpp"

namespace manymatch::readers {

// Each record's name, body and whole; nothing if the input is refused.
inline std::optional<std::vector<std::string>> read_records(const auto& make_reader,
                                                            std::string_view bytes,
                                                            size_t chunk_size) try {
  MemorySource source(bytes);
  const auto reader = make_reader(source, chunk_size);
  std::vector<std::string> fields;
  for (Chunk chunk; !chunk.is_last;) {
    reader->next(chunk);
    for (const Record& record : chunk.records) {
      fields.emplace_back(record.name);
      fields.emplace_back(record.body);
      fields.emplace_back(record.whole);
    }
  }
  return fields;
} catch (const Failure&) {
  return std::nullopt;
}

inline void compare_chunk_sizes(const auto& make_reader, std::string_view bytes, size_t small) {
  if (read_records(make_reader, bytes, small) !=
      read_records(make_reader, bytes, bytes.size() + 1)) {
    std::abort();
  }
}

}  // namespace manymatch::readers
