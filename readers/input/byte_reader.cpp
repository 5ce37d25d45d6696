#include "input/byte_reader.hpp"

#include <cctype>

#include "bytes.hpp"

namespace manymatch::readers {

ByteReader::ByteReader(Input& input, size_t chunk_size, Overlap overlap)
    : input_(input),
      chunk_size_(std::max(chunk_size, 4 * (overlap.before + overlap.after))),
      overlap_(overlap),
      lines_(input, chunk_size) {}

void ByteReader::claim(Chunk& chunk) {
  if (overlap_.line_terminator) return read_lines(chunk, *overlap_.line_terminator);
  chunk.own_begin = std::min<uint64_t>(claimed_, overlap_.before);
  chunk.offset = claimed_ - chunk.own_begin;
  if (input_.has_ranges(chunk_size_)) {
    const uint64_t left = input_.file()->size() - claimed_;
    chunk.own_end = chunk.own_begin + std::min<uint64_t>(left, chunk_size_);
    chunk.is_last = left <= chunk_size_;
  } else {
    read_in_order(chunk);
  }
  claimed_ = chunk.offset + chunk.own_end;
}

void ByteReader::read_in_order(Chunk& chunk) {
  char* const data = chunk.buffer.reserve(carried_.size() + chunk_size_);
  const size_t had = carried_.copy(data, carried_.size());
  const ByteSource::Arrival arrival = input_.read_available({data + had, chunk_size_});
  chunk.text = {data, had + arrival.size};
  chunk.is_last = arrival.at_end;

  const size_t size = chunk.text.size();
  const size_t held_back = chunk.is_last ? 0 : std::min(size - chunk.own_begin, overlap_.after);
  chunk.own_end = size - held_back;
  size_t letters = 0;
  for (size_t at = size; at > chunk.own_end && overlap_.most_letters > 0; --at) {
    const auto byte = static_cast<uint8_t>(chunk.text[at - 1]);
    letters += byte < 0x80 && std::isalnum(byte) != 0;
    if (letters == overlap_.most_letters) chunk.own_end = at - 1;
  }
  if (overlap_.ends_at_newline) chunk.own_end += after_last(chunk.text.substr(chunk.own_end), '\n');
  carried_ = chunk.text.substr(chunk.own_end - std::min(chunk.own_end, overlap_.before));
}

void ByteReader::read_lines(Chunk& chunk, char terminator) {
  lines_.next(chunk, [&](std::span<char> text, size_t seen, bool /*at_end*/) {
    return whole_lines(text, seen, terminator);
  });
  chunk.own_begin = 0;
  chunk.own_end = chunk.text.size();
}

void ByteReader::fill(Chunk& chunk) const {
  if (overlap_.line_terminator || !input_.has_ranges(chunk_size_)) return;
  const File& file = *input_.file();
  const size_t size =
      std::min<uint64_t>(chunk.own_end + overlap_.after, file.size() - chunk.offset);
  file.read_at(chunk.offset, {chunk.buffer.reserve(size), size});
  chunk.text = {chunk.buffer.data(), size};
}

}  // namespace manymatch::readers
