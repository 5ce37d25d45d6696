#include "search/search.hpp"

#include "failure.hpp"

namespace manymatch::cli {

std::unique_ptr<Search> Search::open(Run& run, const Origin& origin, std::unique_ptr<Input> input) {
  const Settings& settings = run.settings;
  const bool takes_lines_as_records =
      settings.selects() ? settings.writes_files() : settings.judges_units() || settings.best;
  if (run.format_of(*input) != Format::text || takes_lines_as_records)
    return open_record_search(run, origin, std::move(input));
  return (run.sees_lines ? open_line_search : open_match_search)(run, origin, std::move(input));
}

Search::Search(Run& run, const Origin& origin, std::unique_ptr<Input> input)
    : run_(run), origin_(origin), input_(std::move(input)) {
  if (run.settings.whole_file) file_judge_.emplace(run.condition.value());
}

void Search::finish(const std::optional<Failure>& failure) {
  if (input_->file()) input_->file()->leave_at(input_->plain_file() ? consumed_ : unlimited);
  if (file_judge_) {
    file_judge_->set_size(judged_bytes_);
    found_ = file_judge_->holds() != run_.settings.invert;
  }
  ++run_.summary.files;
  run_.summary.kept += found_;
  const bool had_found = run_.has_found;
  summarize(run_, origin_, found_);
  if (failure) run_.report_failure(origin_, *failure);
  // No checksum vouches for a match in a damaged input, so -q does not let it hide the error.
  if (report_damage(origin_, *input_)) run_.has_found = had_found;
}

void Search::count_for_summary(Text text, TextScanner of_all) const {
  of_all.find(text, [&](std::span<const Match> matches) {
    for (const Match& match : matches) run_.summary.add_match(match.pattern);
    return true;
  });
}

bool Search::report_damage(const Origin& origin, const Input& input) {
  if (!input.damage() || (is_satisfied() && !must_be_read_whole())) return false;
  run_.report_damage(origin, Failure(*input.damage()));
  return true;
}

void summarize(Run& run, const Origin& origin, uint64_t found) {
  const Report report = run.settings.report;
  if (report == Report::count || report == Report::count_matches) {
    run.rows.count(run.output.buffer(), origin, found);
  } else if (report == (found > 0 ? Report::files_with_matches : Report::files_without_match)) {
    run.rows.file_name(run.output.buffer(), origin);
  }
  run.output.flush_if_full();
  run.has_found = run.has_found || found > 0;
}

}  // namespace manymatch::cli
