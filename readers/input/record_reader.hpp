// Readers of inputs that consist of records, not lines.
#pragma once

#include <memory>

#include "input/byte_source.hpp"
#include "input/chunk.hpp"

namespace manymatch::readers {

class RecordReader {
 public:
  virtual ~RecordReader() = default;

  // Sets the chunk's records, which lie in its buffer, and is_last. Throws Failure.
  virtual void next(Chunk& chunk) = 0;
};

}  // namespace manymatch::readers
