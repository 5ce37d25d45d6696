// Index's scans, each of which borrows a scanner for one call.
#include "manymatch/scanner.hpp"

namespace manymatch {

bool Index::find(Text text, const MatchSink& sink, const ScanOptions& options) const {
  return Scanner(this, &options).find(text, sink);
}

bool Index::find_unordered(Text text, const WorkerSink& sink, const ScanOptions& options) const {
  return Scanner(this, &options).find_unordered(text, sink);
}

std::vector<Match> Index::find_all(Text text, const ScanOptions& options) const {
  return Scanner(this, &options).find_all(text);
}

std::optional<Match> Index::find_first(Text text, const ScanOptions& options) const {
  return Scanner(this, &options).find_first(text);
}

uint64_t Index::count(Text text, const ScanOptions& options) const {
  return Scanner(this, &options).count(text);
}

bool Index::contains(Text text, const ScanOptions& options) const {
  return Scanner(this, &options).contains(text);
}

std::vector<uint64_t> Index::tally(Text text, const ScanOptions& options) const {
  return Scanner(this, &options).tally(text);
}

std::string Index::replace(std::string_view text, const Replacer& replacer,
                           const ScanOptions& options) const {
  return Scanner(this, &options).replace(text, replacer);
}

bool Index::find_batch(const Records& records, const RecordMatchSink& sink,
                       const ScanOptions& options) const {
  return Scanner(this, &options).find_batch(records, sink);
}

std::vector<uint64_t> Index::count_batch(const Records& records, const ScanOptions& options) const {
  return Scanner(this, &options).count_batch(records);
}

std::vector<uint8_t> Index::contains_batch(const Records& records,
                                           const ScanOptions& options) const {
  return Scanner(this, &options).contains_batch(records);
}

std::vector<uint64_t> Index::tally_batch(const Records& records, const ScanOptions& options) const {
  return Scanner(this, &options).tally_batch(records);
}

Index::Replaced Index::replace_batch(const Records& records, const Replacer& replacer,
                                     const ScanOptions& options) const {
  return Scanner(this, &options).replace_batch(records, replacer);
}

}  // namespace manymatch
