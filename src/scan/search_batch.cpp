// Index's calls on a batch. The records are scanned as one text, so short ones keep the vector
// path; the resolver drops what crosses an edge, and here offsets become those within a record.
#include "manymatch/index.hpp"
#include "scan/scan.hpp"

namespace manymatch {
namespace {

// Calls visit(match) on each RecordMatch, and done() after each batch of them.
bool visit_matches(const CompiledSet& set, const Records& records, Kind kind,
                   const ScanOptions& options, const auto& visit, const auto& done) {
  const Source source(records);
  RecordCursor cursor(source);
  return Scan(set, source, source.range(), kind, options).find([&](std::span<const Match> matches) {
    for (const Match& match : matches) {
      const uint64_t begin = cursor.seek(match.start).begin;
      visit(RecordMatch{cursor.number(), match.start - begin, match.end - begin, match.pattern});
    }
    return done();
  });
}

constexpr auto go_on = [] { return true; };

}  // namespace

bool Index::find_batch(const Records& records, const RecordMatchSink& sink,
                       const ScanOptions& options) const {
  std::vector<RecordMatch> batch;
  const auto collect = [&](const RecordMatch& match) { batch.push_back(match); };
  return visit_matches(*compiled_, records, options.kind, options, collect, [&] {
    const bool goes_on = sink(batch);
    batch.clear();
    return goes_on;
  });
}

std::vector<uint64_t> Index::count_batch(const Records& records, const ScanOptions& options) const {
  std::vector<uint64_t> counts(records.size());
  const auto add = [&](const RecordMatch& match) { ++counts[match.record]; };
  visit_matches(*compiled_, records, options.kind, options, add, go_on);
  return counts;
}

std::vector<uint8_t> Index::contains_batch(const Records& records,
                                           const ScanOptions& options) const {
  std::vector<uint8_t> found(records.size());
  const auto mark = [&](const RecordMatch& match) { found[match.record] = 1; };
  visit_matches(*compiled_, records, Kind::longest, options, mark, go_on);
  return found;
}

Index::Replaced Index::replace_batch(const Records& records, const Replacer& replacer,
                                     const ScanOptions& options) const {
  Replaced replaced{.bytes = {}, .offsets = {0}};
  replaced.offsets.reserve(records.size() + 1);
  size_t record = 0;
  uint64_t copied = 0;  // Of that record.
  const auto finish_records_before = [&](size_t end) {
    for (; record < end; ++record, copied = 0) {
      replaced.bytes += records[record].substr(copied);
      replaced.offsets.push_back(static_cast<int64_t>(replaced.bytes.size()));
    }
  };
  const auto substitute = [&](const RecordMatch& match) {
    finish_records_before(match.record);
    replaced.bytes += records[record].substr(copied, match.start - copied);
    replaced.bytes += replacer(match.pattern);
    copied = match.end;
  };
  visit_matches(*compiled_, records, without_overlaps(options.kind), options, substitute, go_on);
  finish_records_before(records.size());
  return replaced;
}

}  // namespace manymatch
