// Reads an input as chunks of whole lines.
//
// Reading costs as much as scanning, so a large regular file is not read in order: claim() only
// deals out a range, and each thread then reads its own with fill().
#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "input/cutter.hpp"
#include "input/input.hpp"

namespace manymatch::readers {

struct LineLayout {
  char terminator = '\n';
  bool detects_binary = false;
  // As in grep, a NUL in a binary file ends a line: the reader turns it into the terminator.
  bool splits_at_nuls = false;
  // A binary file's lines keep their NULs, but a very long run of them may be left out.
  bool skips_holes = false;
  // In UTF-16 a terminator is half of a character, so a match depends on the next line's first byte
  // and on the end of the line before.
  bool has_margins = false;
};

inline constexpr size_t line_margin = 2;

class LineReader {
 public:
  LineReader(Input& input, size_t chunk_size, LineLayout layout);

  // One thread at a time.
  void claim(Chunk& chunk);

  struct Filling {
    size_t bytes;                   // That came from the input.
    std::string_view surroundings;  // The chunk's text, with its margins if there are any.
    const char* failure;  // If it is set, the chunk ends before a line that cannot be held.
  };
  // Any number of threads at once, each with a chunk that it claimed. Every line then has
  // its terminator.
  Filling fill(Chunk& chunk) const;

 private:
  size_t cut_lines(std::span<char> text, size_t seen);
  void add_margin(Chunk& chunk);
  const char* read_range(Chunk& chunk) const;
  std::string_view extend(Chunk& chunk, size_t have, size_t more) const;

  const File* file_;
  size_t chunk_size_;
  LineLayout layout_;
  std::optional<Cutter> cutter_;  // Only for an input that is read in order.
  uint64_t claimed_ = 0;
  std::string margin_;  // The last bytes that were claimed.
  // The last byte of a line that has been read. The ranges within it own nothing, and are skipped.
  mutable std::atomic<uint64_t> long_line_end_ = 0;
  bool is_binary_ = false;
};

}  // namespace manymatch::readers
