// How the inputs of one run are cut into chunks, and how threads share them.
#pragma once

#include <optional>

#include "input/byte_reader.hpp"
#include "manymatch/index.hpp"
#include "records/format_options.hpp"

namespace manymatch::readers {

struct Sharing {
  // Whether the library shares out each chunk, as a GPU or partitions need. Chunks are then large.
  bool library_threads = false;
  std::optional<size_t> chunk_size{};
};

// Whether a match can hold this byte, other than as a mismatch.
bool seeks_byte(const Index& index, char byte);

struct ScanPlan {
  // The options' `threads` are for the whole run, and are not 0.
  ScanPlan(const Index& index, const ScanOptions& options, ScanOptions for_text, Format format,
           Sharing sharing);

  size_t chunk_size() const;
  // The threads that take chunks, and those among which the library shares out one of this size.
  unsigned workers() const;
  unsigned threads_for(size_t bytes) const;
  // What a chunk that ends anywhere needs of its neighbours.
  Overlap overlap() const;

  const Index index;
  const IndexInfo info;
  const ScanOptions scan;  // The options, as they apply to one chunk of text.
  ScanOptions record_scan;
  const uint64_t max_per_pattern;
  const Sharing sharing;
};

}  // namespace manymatch::readers
