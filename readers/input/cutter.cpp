#include "input/cutter.hpp"

#include "bytes.hpp"
#include "failure.hpp"

namespace manymatch::readers {

void Cutter::next(Chunk& chunk, const Rule& rule) {
  size_t size = carried_.copy(chunk.buffer.reserve(carried_.size()), carried_.size());
  size_t whole = 0;
  bool at_end = false;
  while (whole == 0 && !at_end) {
    if (size > max_line_length) throw Failure(line_too_long);
    // Reads grow with a long unit, since a rule may go over all of it each time.
    const size_t wanted = std::max(chunk_size_, size / 8);
    char* const data = chunk.buffer.reserve(size + wanted);
    const ByteSource::Arrival arrival = source_.read_available({data + size, wanted});
    at_end = arrival.at_end;
    whole = rule({data, size + arrival.size}, size, at_end);
    size += arrival.size;
  }
  chunk.text = {chunk.buffer.data(), at_end ? size : whole};
  chunk.offset = offset_;
  chunk.is_last = at_end;
  carried_.assign(chunk.buffer.data() + chunk.text.size(), size - chunk.text.size());
  offset_ += chunk.text.size();
}

void Cutter::next_lines(Chunk& chunk) {
  next(chunk, [](std::span<char> text, size_t seen, bool /*at_end*/) {
    return whole_lines(text, seen, '\n');
  });
}

char terminator_of(const Chunk& chunk) {
  return chunk.offset == 0 && !holds(chunk.text, '\n') ? '\r' : '\n';
}

size_t whole_lines(std::span<const char> text, size_t seen, char terminator) {
  const size_t length = after_last({text.data() + seen, text.size() - seen}, terminator);
  return length == 0 ? 0 : seen + length;
}

}  // namespace manymatch::readers
