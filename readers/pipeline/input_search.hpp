// The search of one input. Each chunk passes through three stages: it is claimed, one at a time;
// scanned, beside others; and reported, in order.
#pragma once

#include <functional>
#include <optional>

#include "failure.hpp"
#include "input/chunk.hpp"
#include "pipeline/scanners.hpp"

namespace manymatch::readers {

// What a scan found.
struct ScannedChunk {
  size_t bytes = 0;  // Roughly the memory that `report` holds.
  // Whether `report` reads the chunk's text or records. If not, the chunk is reused at once.
  bool views_chunk = false;
  std::function<void()> report{};
};

class InputSearch {
 public:
  virtual ~InputSearch() = default;

  // Each stage may throw Failure, which ends the input.
  virtual void claim(Chunk& chunk) = 0;
  // Changes nothing itself: whatever depends on earlier chunks is left to the report.
  virtual ScannedChunk scan(Chunk& chunk, Scanners& scanners) = 0;

  // Whether the findings that have been reported are all that is wanted.
  virtual bool is_satisfied() const { return false; }
  // A compressed file is then still read to its end, since only its checksum vouches for them.
  virtual bool must_be_read_whole() const { return false; }
  // Ends a claim() that waits for a pipe, on any thread.
  virtual void interrupt() const = 0;

  // Follows the last report. `failure` is what a stage threw, if one did.
  virtual void finish(const std::optional<Failure>& failure) = 0;
};

}  // namespace manymatch::readers
