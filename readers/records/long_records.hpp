// Cuts records that may span lines, and so have to be parsed from their start to find their end.
// A pipe delivers a long one in many small pieces, and parsing it again after each would take
// quadratic time.
#pragma once

#include "bytes.hpp"
#include "input/cutter.hpp"

namespace manymatch::readers {

// `parse(text, at_end)` gives the length of the whole records that open the text. It is tried only
// when a line has ended and, once it has failed on a long text, when that has grown by a quarter.
void cut_records(Cutter& cutter, Chunk& chunk, const auto& parse) {
  constexpr size_t long_text = size_t{1} << 20;
  size_t next_try = 0;
  cutter.next(chunk, [&](std::span<char> arrived, size_t seen, bool at_end) -> size_t {
    const std::string_view text(arrived.data(), arrived.size());
    // Only the byte after a CR tells where its line ends.
    const std::string_view fresh = text.substr(seen - text.substr(0, seen).ends_with('\r'));
    const bool is_due = text.size() >= next_try && (holds(fresh, '\n') || holds(fresh, '\r'));
    if (!is_due && !at_end) return 0;
    if (text.size() > long_text) next_try = text.size() + text.size() / 4;
    return parse(text, at_end);
  });
}

}  // namespace manymatch::readers
