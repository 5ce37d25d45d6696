// Reads an input as chunks that end anywhere. Each comes with the bytes on both sides of it that
// its matches depend on. As with LineReader, threads read a large file's chunks at once.
#pragma once

#include <optional>
#include <string>

#include "input/chunk.hpp"
#include "input/cutter.hpp"
#include "input/input.hpp"

namespace manymatch::readers {

struct Overlap {
  size_t before;
  size_t after;
  // If no match can cross a newline, a chunk that ends with one need not wait for what follows.
  bool ends_at_newline;
  // If it is not 0, a match and its context hold fewer ASCII letters and digits than this. A chunk
  // then waits for far less than `after`, which has to allow for long runs of spaces.
  size_t most_letters = 0;
  // If it is set, no match crosses this byte. Chunks are then whole lines, and need no overlap.
  std::optional<char> line_terminator{};
};

class ByteReader {
 public:
  ByteReader(Input& input, size_t chunk_size, Overlap overlap);

  // One thread at a time.
  void claim(Chunk& chunk);
  // Any number of threads at once, each with a chunk that it claimed.
  void fill(Chunk& chunk) const;

 private:
  void read_in_order(Chunk& chunk);
  void read_lines(Chunk& chunk, char terminator);

  Input& input_;
  size_t chunk_size_;
  Overlap overlap_;
  Cutter lines_;
  uint64_t claimed_ = 0;
  std::string carried_;  // The overlap before `claimed_`, and all that has been read after it.
};

}  // namespace manymatch::readers
