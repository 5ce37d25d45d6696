// The unit of work: a piece of one input. Each thread reuses one, so its memory stays in cache.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <vector>

namespace manymatch::readers {

// Small enough that text stays in the L2 cache, beside the tables, between reading and scanning.
inline constexpr size_t default_chunk_size = size_t{256} << 10;
// A line or a record has to fit in memory whole.
inline constexpr size_t max_line_length = size_t{2} << 30;
inline constexpr const char* line_too_long = "a line or record is longer than the limit of 2 GiB";

// Memory that grows without being cleared or, when large, copied.
class GrowingBuffer {
 public:
  // This many bytes past what was reserved may be read, as simdjson does.
  static constexpr size_t padding = 64;

  char* data() const { return data_.get(); }
  size_t capacity() const { return capacity_; }

  // Keeps the contents. The result is never null, and has room for one byte more.
  char* reserve(size_t size) {
    if (size >= capacity_) grow(size + 1);
    return data();
  }

 private:
  struct FreeMemory {
    void operator()(char* memory) const { std::free(memory); }
  };

  void grow(size_t least);

  std::unique_ptr<char, FreeMemory> data_;
  size_t capacity_ = 0;
};

struct TableLayout;

// A sequence, a packet, a line of JSON or a table's row.
struct Record {
  std::string_view name;
  std::string_view body;   // What its fields are taken from.
  std::string_view whole;  // What is printed when the record is selected.
  uint64_t number = 0;     // These two count from 1.
  uint64_t line = 0;
  std::string_view fault{};  // Why it is malformed, if it is. It is then not searched.

  // A packet or a stream may come in parts, all in one chunk, and is selected once.
  uint64_t offset = 0;  // Of the body within the record, modulo 2^64: it may start before that.
  // A match is the part's own if it ends past the first of these and starts before the second.
  size_t repeated = 0;
  size_t own_end = SIZE_MAX;
  bool is_aside = false;         // The part is searched, but is not shown as the record's contents.
  bool is_second_look = false;   // At bytes of another record, so lacking a match means nothing.
  bool is_continuation = false;  // Of the part before.

  bool is_header = false;               // Of a table. Its number is 0.
  const TableLayout* layout = nullptr;  // Of a table's row.
};

struct Chunk {
  GrowingBuffer buffer;
  std::string_view text;  // Within the buffer.
  std::vector<Record> records;
  uint64_t offset = 0;  // Of the text in its input.
  // Where chunks overlap, the part of the text in which this one's matches start.
  size_t own_begin = 0;
  size_t own_end = 0;
  bool is_last = false;
  bool is_binary = false;
};

}  // namespace manymatch::readers
