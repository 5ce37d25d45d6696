#include "input/line_reader.hpp"

#include "bytes.hpp"
#include "failure.hpp"

namespace manymatch::readers {
namespace {

// Read past a range's end in the same call, to finish its last line.
constexpr size_t read_ahead = 2048;
// A log that was emptied under its writer opens with as many NULs as it had bytes.
constexpr size_t longest_line_with_holes = size_t{16} << 20;

}  // namespace

LineReader::LineReader(Input& input, size_t chunk_size, LineLayout layout)
    : file_(input.file()), chunk_size_(chunk_size), layout_(layout) {
  is_binary_ = layout_.detects_binary && holds(input.head(), '\0');
  layout_.skips_holes = layout_.skips_holes && is_binary_;
  if (!input.has_ranges(chunk_size) || layout_.has_margins || layout_.skips_holes) {
    cutter_.emplace(input, chunk_size);
  }
}

void LineReader::claim(Chunk& chunk) {
  if (cutter_) {
    cutter_->next(chunk, [&](std::span<char> text, size_t seen, bool /*at_end*/) {
      return cut_lines(text, seen);
    });
    if (layout_.has_margins) add_margin(chunk);
  } else {
    chunk.offset = std::max<uint64_t>(claimed_, long_line_end_);
    claimed_ = chunk.offset + chunk_size_;
    chunk.is_last = claimed_ >= file_->size();
  }
  chunk.is_binary = is_binary_;
}

size_t LineReader::cut_lines(std::span<char> text, size_t seen) {
  if (is_binary_ && layout_.splits_at_nuls) replace_nuls(text.subspan(seen), layout_.terminator);
  // The last byte may have to serve as the margin.
  const size_t held = layout_.has_margins && !text.empty() ? 1 : 0;
  const size_t whole =
      whole_lines(text.first(text.size() - held), seen - std::min(seen, held), layout_.terminator);
  const bool is_in_hole =
      layout_.skips_holes && whole == 0 && text.size() > longest_line_with_holes;
  return is_in_hole ? whole_lines(text, seen, '\0') : whole;
}

// The cutter has left the byte after the text in the buffer.
void LineReader::add_margin(Chunk& chunk) {
  const size_t size = chunk.text.size();
  char* const data = chunk.buffer.reserve(margin_.size() + size + 1);
  std::memmove(data + margin_.size(), data, size + 1);
  chunk.own_begin = margin_.copy(data, margin_.size());
  chunk.text = {data + chunk.own_begin, size};
  const size_t end = chunk.own_begin + size;
  margin_.assign(data + end - std::min(end, line_margin), data + end);
}

// Reads up to `more` bytes after those that the buffer has, and returns them all.
std::string_view LineReader::extend(Chunk& chunk, size_t have, size_t more) const {
  more = std::min<uint64_t>(more, file_->size() - chunk.offset - have);
  char* const data = chunk.buffer.reserve(have + more);
  const std::span fresh(data + have, more);
  file_->read_at(chunk.offset + have, fresh);
  if (chunk.is_binary && layout_.splits_at_nuls) replace_nuls(fresh, layout_.terminator);
  return {data, have + more};
}

LineReader::Filling LineReader::fill(Chunk& chunk) const {
  const char* const failure = cutter_ ? nullptr : read_range(chunk);
  if (layout_.skips_holes) chunk.text = without_trailing(chunk.text, {"\0", 1});
  const std::string_view text = chunk.text;
  if (!text.empty() && text.back() != layout_.terminator) {
    chunk.buffer.data()[text.data() - chunk.buffer.data() + text.size()] = layout_.terminator;
    chunk.text = {text.data(), text.size() + 1};
  }
  if (!layout_.has_margins) return {text.size(), chunk.text, failure};
  const size_t with_margins = chunk.own_begin + text.size() + (chunk.is_last ? 0 : 1);
  return {text.size(), {chunk.buffer.data(), with_margins}, failure};
}

// A range owns the lines that follow its terminators, and the first range owns the first line too.
const char* LineReader::read_range(Chunk& chunk) const {
  std::string_view text = extend(chunk, 0, chunk_size_ + read_ahead);
  const char terminator = layout_.terminator;
  const std::string_view range = text.substr(0, chunk_size_);
  chunk.text = {};
  if (chunk.offset > 0 && !holds(range, terminator)) return nullptr;
  const size_t begin = chunk.offset == 0 ? 0 : line_end(range, 0, terminator);
  const size_t last_line = after_last(range, terminator);

  const char* failure = nullptr;
  size_t searched = range.size();
  try {
    while (text.find(terminator, searched) == npos && chunk.offset + text.size() < file_->size()) {
      if (text.size() - last_line > max_line_length) {
        failure = line_too_long;
        break;
      }
      searched = text.size();
      text = extend(chunk, text.size(), chunk_size_);
    }
  } catch (const std::bad_alloc&) {
    failure = "out of memory for a long line";
  }
  const size_t end = failure ? last_line : line_end(text, searched, terminator);
  if (end > 2 * chunk_size_) long_line_end_ = chunk.offset + end - 1;
  chunk.text = text.substr(begin, end - begin);
  chunk.offset += begin;
  return failure;
}

}  // namespace manymatch::readers
