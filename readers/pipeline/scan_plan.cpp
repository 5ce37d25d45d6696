#include "pipeline/scan_plan.hpp"

#include <algorithm>
#include <utility>

#include "bytes.hpp"
#include "utf8.hpp"

namespace manymatch::readers {
namespace {

// Enough to keep all threads, or a GPU, busy with one chunk.
constexpr size_t shared_chunk_size = size_t{64} << 20;
// A thread reads from the page cache at about an eighth of the speed of the bus to a GPU.
constexpr unsigned most_gpu_readers = 8;
// Only a very long line or a chromosome makes a chunk this large, and other workers then idle.
constexpr size_t oversized_chunk = 16 * default_chunk_size;

// A line's end is no mismatch, unless some pattern spans lines too.
ScanOptions for_lines_of_text(ScanOptions options, const Index& index) {
  options.within_lines |=
      index.info().rules.mismatches > 0 && !seeks_byte(index, options.lines.terminator);
  return options;
}

}  // namespace

bool seeks_byte(const Index& index, char byte) {
  if (index.info().rules.mismatches == 0) return index.can_match_byte(byte);
  for (size_t pattern = 0; pattern < index.size(); ++pattern) {
    if (holds(index.pattern(pattern), byte)) return true;
  }
  return false;
}

ScanPlan::ScanPlan(const Index& index, const ScanOptions& options, ScanOptions for_text,
                   Format format, Sharing sharing)
    : index(index),
      info(index.info()),
      scan(for_lines_of_text(std::move(for_text), index)),
      record_scan(options),
      max_per_pattern(options.max_per_pattern),
      sharing(sharing) {
  // It would count the matches that the parts of a stream share.
  if (format == Format::pcap) record_scan.max_per_pattern = no_limit;
}

size_t ScanPlan::chunk_size() const {
  return sharing.chunk_size.value_or(sharing.library_threads ? shared_chunk_size
                                                             : default_chunk_size);
}

unsigned ScanPlan::workers() const {
  if (!sharing.library_threads) return scan.threads;
  const bool feeds_gpu = scan.device == Device::cuda && !scan.pin_threads;
  return feeds_gpu ? std::min(scan.threads, most_gpu_readers) : 1;
}

unsigned ScanPlan::threads_for(size_t bytes) const {
  if (sharing.library_threads) return scan.threads / workers();
  return bytes < oversized_chunk ? 1 : scan.threads;
}

Overlap ScanPlan::overlap() const {
  const bool can_hold_newline =
      index.can_match_byte('\n') && !(scan.within_lines && scan.lines.terminator == '\n');
  // No normalising step drops a letter or a digit, so the first after a match ends its context.
  const bool has_excess = info.rules.normalize.any() && info.longest_match > max_normalized_excess;
  return {
      .before = std::max<size_t>(info.context_bytes, max_character_bytes),
      .after = std::max<size_t>(info.longest_match + info.context_bytes, max_character_bytes),
      // In UTF-16 that byte may be half of a letter.
      .ends_at_newline = !can_hold_newline && !info.rules.wide,
      .most_letters = has_excess ? info.longest_match - max_normalized_excess + 2 : 0,
      .line_terminator = info.has_placements ? std::optional(scan.lines.terminator) : std::nullopt};
}

}  // namespace manymatch::readers
