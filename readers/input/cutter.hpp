// Cuts a source into chunks of whole lines or records, carrying what is left over into the next.
#pragma once

#include <functional>
#include <string>

#include "input/byte_source.hpp"
#include "input/chunk.hpp"

namespace manymatch::readers {

class Cutter {
 public:
  // Gives the length of the whole units that open `text`, or 0 to ask for more. It has seen the
  // first `seen` bytes before. At the end of the source the chunk takes everything, whatever it
  // says.
  using Rule = std::function<size_t(std::span<char> text, size_t seen, bool at_end)>;

  Cutter(ByteSource& source, size_t chunk_size) : source_(source), chunk_size_(chunk_size) {}

  // A slow source gives a short chunk as soon as one unit is whole.
  void next(Chunk& chunk, const Rule& rule);
  void next_lines(Chunk& chunk);

 private:
  ByteSource& source_;
  size_t chunk_size_;
  uint64_t offset_ = 0;
  std::string carried_;
};

// Of a chunk from next_lines(): CR if the whole source has no LF, as some Mac programs save it.
char terminator_of(const Chunk& chunk);

// The rule for lines.
size_t whole_lines(std::span<const char> text, size_t seen, char terminator);

}  // namespace manymatch::readers
