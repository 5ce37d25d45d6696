#include "search/record_search.hpp"

#include "records/pairs.hpp"
#include "search/judging.hpp"

namespace manymatch::cli {

RecordSearch::RecordSearch(Run& run, const Origin& origin, std::unique_ptr<Input> input,
                           std::optional<MateInput> mates)
    : Search(run, origin, std::move(input)),
      settings_(run.settings),
      mates_(std::move(mates)),
      format_(open_records(*input_)) {
  if (!settings_.paired) return;
  format_.reader = make_pair_reader(std::move(format_.reader),
                                    mates_ ? open_records(*mates_->input).reader : nullptr);
}

RecordFormat RecordSearch::open_records(Input& input) const {
  // A pattern may hold a line's final CR. It is left out only where it would lower the cover, or be
  // a mismatch.
  ScanOptions scan = settings_.scan;
  scan.lines.ignore_carriage_return &=
      (settings_.condition && settings_.condition->min_cover > 0) || run_.rows.has_distances();
  RecordFormat format = open_format(run_.format_of(input), settings_, input, run_.chunk_size(),
                                    run_.info, scan, run_.notices);
  if (format.holds_sequences() && settings_.has_line_layout()) {
    throw Failure("it is " + std::string(format.name) +
                  ", which has no -n, -b, -z or context; to search its lines, use --format text");
  }
  return format;
}

ScannedChunk RecordSearch::scan(Chunk& chunk, Scanners& scanners) {
  // A replaced record must not end in half a term.
  if (settings_.report == Report::replace && chunk.is_last && input_->damage() &&
      !chunk.records.empty() && !chunk.records.back().whole.ends_with('\n')) {
    chunk.records.back().fault = "the input is cut within it";
  }
  RecordBatch batch(chunk, format_,
                    {.fields = settings_.fields.size(),
                     .names_fields = settings_.report == Report::matches || settings_.json,
                     .is_paired = settings_.paired,
                     .numbers_lines = settings_.line_number,
                     .with_mismatches = run_.rows.has_distances() ? &run_.index : nullptr,
                     .keeps_best = settings_.best});
  run_.summary.bytes += batch.bytes();
  if (settings_.judges_units()) {
    batch.verdicts = judge_records(run_, batch, scanners.for_records(batch.bytes(), Finds::all));
  }
  if (run_.summary.counts_matches()) {
    batch.find_in_texts(scanners.for_records(batch.bytes(), Finds::all),
                        [&](std::span<const RecordMatch> matches) {
                          for (const auto& [text, start, end, pattern] : matches) {
                            if (batch.placed(batch.record_of(text), {start, end, pattern}))
                              run_.summary.add_match(pattern);
                          }
                          return true;
                        });
  }
  Losses losses{{}, batch.census()};
  Scanner& scanner = scanners.for_records(batch.bytes());
  return scan_batch(std::move(batch), std::move(losses), scanner);
}

bool RecordSearch::must_be_read_whole() const {
  return Search::must_be_read_whole() || (mates_ && mates_->input->awaits_checksum());
}

void RecordSearch::interrupt() const {
  Search::interrupt();
  if (mates_) mates_->input->interrupt();
}

void RecordSearch::finish(const std::optional<Failure>& failure) {
  run_.census.is_partial |= is_satisfied();
  run_.census.end_input(format_, run_.notices);
  // A file that is cut short lacks some mates too.
  const bool follows_damage = failure && (input_->damage() || (mates_ && mates_->input->damage()));
  if (follows_damage) run_.report_damage(origin_, *failure);
  Search::finish(follows_damage ? std::nullopt : failure);
  if (!mates_) return;
  ++run_.summary.files;
  const bool has_found = run_.has_found;
  if (settings_.lists_files()) summarize(run_, mates_->origin, found_);
  run_.has_found = has_found && !report_damage(mates_->origin, *mates_->input);
}

bool RecordSearch::note_malformed(const RecordBatch& batch, size_t begin, size_t end,
                                  size_t selected_before, Losses& losses) const {
  const size_t had = losses.malformed.size();
  for (size_t index = begin; index < end; ++index) {
    const Record& record = batch.records()[index];
    if (record.fault.empty()) continue;
    losses.malformed.push_back({&origin_of(index), format_.failure_of(record), selected_before});
  }
  return losses.malformed.size() > had;
}

void RecordSearch::report_losses(const Losses& losses, uint64_t wanted) {
  for (const auto& [origin, failure, selected_before] : losses.malformed) {
    if (selected_before < wanted) run_.report_damage(*origin, failure);
  }
  run_.census.add(losses.census);
}

std::unique_ptr<Search> open_record_search(Run& run, const Origin& origin,
                                           std::unique_ptr<Input> input,
                                           std::optional<MateInput> mates) {
  auto open = run.settings.selects() && !run.settings.whole_file ? open_record_selection
                                                                 : open_record_matches;
  if (run.settings.report == Report::replace) open = open_record_replacing;
  return open(run, origin, std::move(input), std::move(mates));
}

}  // namespace manymatch::cli
