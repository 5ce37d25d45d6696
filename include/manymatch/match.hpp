// What a search finds, and the sinks that receive it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace manymatch {

// The bytes [start, end) of the text are an occurrence of the pattern with this index.
struct Match {
  uint64_t start;
  uint64_t end;
  uint32_t pattern;

  friend bool operator==(const Match&, const Match&) = default;
};

// A match in a batch. Its offsets count from the start of its record.
struct RecordMatch {
  uint64_t record;
  uint64_t start;
  uint64_t end;
  uint32_t pattern;

  friend bool operator==(const RecordMatch&, const RecordMatch&) = default;
};

// A sink receives matches in non-empty batches, ordered by (start, end, pattern), and returns
// false to stop the scan. It runs on the thread that started the scan; what it throws passes
// through to the caller. A batch is valid until the sink returns.
using MatchSink = std::function<bool(std::span<const Match>)>;
using RecordMatchSink = std::function<bool(std::span<const RecordMatch>)>;

// A sink that several threads call at once. Each has a number below ScanOptions::threads, or below
// available_cores() if that is 0, and the caller's is 0. The matches within a batch are in order.
using WorkerSink = std::function<bool(std::span<const Match>, unsigned worker)>;

}  // namespace manymatch
