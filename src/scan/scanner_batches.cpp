// A scanner's calls on a batch. The records are scanned as one text, so short ones keep the vector
// path; a check drops what crosses an edge, and here offsets become those within a record.
#include "scan/scanner_state.hpp"

namespace manymatch {
namespace {

class RecordLocator {
 public:
  explicit RecordLocator(const Source& source) : cursor_(source) {}

  // Matches must come in order.
  RecordMatch operator()(const Match& match) {
    const uint64_t begin = cursor_.seek(match.start).begin;
    return {cursor_.number(), match.start - begin, match.end - begin, match.pattern};
  }

 private:
  RecordCursor cursor_;
};

void for_each_match(Scan& scan, const auto& visit) {
  RecordLocator locate(scan.source);
  scan.find([&](std::span<const Match> matches) {
    for (const Match& match : matches) visit(locate(match));
    return true;
  });
}

}  // namespace

bool Scanner::find_batch(const Records& records, const RecordMatchSink& sink) {
  return state_->with_scan(records, state_->kind(), [&](Scan& scan) {
    RecordLocator locate(scan.source);
    return scan.find([&](std::span<const Match> matches) {
      RecordMatch* const batch =
          scan.workspace.record_matches.at_least(std::max(matches.size(), matches_per_batch));
      std::ranges::transform(matches, batch, std::ref(locate));
      return sink({batch, matches.size()});
    });
  });
}

std::vector<uint64_t> Scanner::count_batch(const Records& records) {
  return state_->with_scan(records, state_->kind(), count_by_record);
}

std::vector<uint8_t> Scanner::contains_batch(const Records& records) {
  const State::Selecting selecting(*state_, 1);
  return state_->with_scan(records, Yield::chain_heads, flag_records);
}

std::vector<uint64_t> Scanner::tally_batch(const Records& records) {
  return state_->tally(records);
}

Index::Replaced Scanner::replace_batch(const Records& records, const Replacer& replacer) {
  Index::Replaced replaced{.bytes = {}, .offsets = {0}};
  replaced.offsets.reserve(records.size() + 1);
  Rewriter rewriter = state_->rewriter_for(replacer);
  state_->with_scan(records, state_->covering_yield(), [&](Scan& scan) {
    size_t record = 0;
    // Copies nothing from the source's offset `limit` on.
    const auto finish_records_before = [&](size_t end, uint64_t limit) {
      for (; record < end; ++record) {
        const Range place = scan.source.record(record);
        rewriter.finish(std::clamp(limit, place.begin, place.end) - place.begin, {records[record]},
                        replaced.bytes);
        replaced.offsets.push_back(static_cast<int64_t>(replaced.bytes.size()));
      }
    };
    for_each_match(scan, [&](const RecordMatch& found) {
      finish_records_before(found.record, UINT64_MAX);
      const Match match{found.start, found.end, found.pattern};
      rewriter.add({&match, 1}, {records[record]}, replaced.bytes);
    });
    finish_records_before(records.size(), scan.settled());
  });
  return replaced;
}

}  // namespace manymatch
