// The search of records behind the reports that see matches, and behind --whole-file.
#include <utility>

#include "search/match_notes.hpp"
#include "search/record_search.hpp"

namespace manymatch::cli {
namespace {

class RecordMatches final : public RecordSearch {
 public:
  using RecordSearch::RecordSearch;

 private:
  ScannedChunk scan_batch(RecordBatch batch, Losses losses, Scanner& scanner) override {
    note_malformed(batch, 0, batch.records().size(), 0, losses);
    MatchNotes notes;
    if (note_matches(batch, scanner, notes, [] { return false; })) {
      return {
          notes.bytes(), false,
          [this, sizes = sizes_of(batch), notes = std::move(notes), losses = std::move(losses)] {
            report_notes(notes);
            end_batch(sizes);
            report_losses(losses);
          }};
    }
    return {batch.bytes(), true, [this, batch = std::move(batch), losses = std::move(losses)] {
              report_as_found(batch);
              end_batch(sizes_of(batch));
              report_losses(losses);
            }};
  }

  struct Sizes {
    uint64_t packed;
    uint64_t judged;
  };
  static Sizes sizes_of(const RecordBatch& batch) {
    return {batch.bytes(), batch.judged_bytes(0, batch.records().size())};
  }

  void end_batch(Sizes sizes) {
    packed_before_ += sizes.packed;
    judged_bytes_ += sizes.judged;
  }

  void report_notes(const MatchNotes& notes) {
    found_ += notes.report(run_);
    for (const auto& [lines, match, distance] : notes.deferred) {
      file_judge_.value().add(
          {packed_before_ + match.start, packed_before_ + match.end, match.pattern});
    }
  }

  void report_as_found(const RecordBatch& batch) {
    MatchNotes notes;
    const auto report = [&] {
      report_notes(std::exchange(notes, {}));
      return true;
    };
    note_matches(batch, Scanners(run_).for_records(batch.bytes()), notes, report);
    report();
  }

  // `make_room` is called when the notes are full, and returns whether to go on.
  bool note_matches(const RecordBatch& batch, Scanner& scanner, MatchNotes& notes,
                    const auto& make_room) const {
    const auto find = [&](const RecordMatchSink& sink) {
      return scanner.find_batch(batch.texts(), sink);
    };
    // The parts of packets and streams overlap.
    if (!run_.tally.empty() && !run_.has_quota() && !run_.condition && !settings_.best &&
        settings_.format != Format::pcap) {
      notes.tally(run_.tally.size(), batch.bytes(), find,
                  [&] { return scanner.tally_batch(batch.texts()); });
      return true;
    }
    const auto has_room = [&] { return !notes.is_full() || make_room(); };
    if (settings_.whole_file) {
      return find([&](std::span<const RecordMatch> matches) {
        for (const auto& [text, start, end, pattern] : matches) {
          if (const auto judged =
                  batch.as_judged(batch.record_of(text), text, {start, end, pattern}))
            notes.deferred.push_back({0, *judged});
        }
        return has_room();
      });
    }
    return batch.find(scanner, MatchQuota(run_),
                      [&](size_t record, const MatchPlace& place, const Match& match) {
                        const bool is_selected =
                            !run_.condition || (batch.verdicts[record] != 0) != settings_.invert;
                        if (is_selected) notes.add(run_, origin_of(record), place, match);
                        return has_room();
                      });
  }

  uint64_t packed_before_ = 0;  // The bytes of the texts of the batches that have been reported.
};

}  // namespace

std::unique_ptr<Search> open_record_matches(Run& run, const Origin& origin,
                                            std::unique_ptr<Input> input,
                                            std::optional<MateInput> mates) {
  return std::make_unique<RecordMatches>(run, origin, std::move(input), std::move(mates));
}

}  // namespace manymatch::cli
