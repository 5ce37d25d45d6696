// For searching a text that is never in memory as a whole, such as a pipe.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "manymatch/index.hpp"

namespace manymatch {

// Searches a text that arrives in pieces of any size, in constant memory. The matches are those
// of Index::find() on the whole text, with offsets from the start of the stream.
//
// A match is held back until a little more than IndexInfo::longest_match bytes have followed its
// start, so those near the end of a piece come with a later one, or with finish(). One thread at
// a time may use a stream.
class MANYMATCH_API Stream {
 public:
  explicit Stream(Index index, ScanOptions options = {});
  Stream(Stream&&) noexcept;
  Stream& operator=(Stream&&) noexcept;
  ~Stream();

  // Returns false once the scan has been stopped; later pieces are then ignored.
  bool feed(std::string_view piece, const MatchSink& sink);
  // Reports the remaining matches, and leaves the stream ready for a new text.
  bool finish(const MatchSink& sink);

  // Every match that starts before this offset has been reported.
  uint64_t settled() const noexcept;

 private:
  class MANYMATCH_PRIVATE State;
  std::unique_ptr<State> state_;
};

}  // namespace manymatch
