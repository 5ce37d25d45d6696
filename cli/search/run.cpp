#include "search/run.hpp"

namespace manymatch::cli {
namespace {

bool is_searched_as_lines(const Settings& settings, const Patterns& patterns) {
  if (settings.format != Format::text || !settings.selects()) return false;
  if (settings.condition) return !settings.whole_file;
  const bool asks_only_whether = settings.lists_files() || settings.report == Report::status_only;
  if (!asks_only_whether || settings.invert || patterns.has_empty()) return true;
  // That a space may stand for a newline does not make a pattern hold one.
  return patterns.rules().normalize.joins_spaces()
             ? patterns.count_spanning(settings.terminator()) == 0
             : !patterns.can_span(settings.terminator());
}

ScanOptions options_for_chunks(const Settings& settings, const Patterns& patterns) {
  ScanOptions options = settings.scan;
  if (!is_searched_as_lines(settings, patterns)) return options;
  options.within_lines = patterns.can_span(settings.terminator());
  const bool shows_matches = settings.report == Report::lines && settings.shows_matches();
  options.first_in_line_suffices = !shows_matches && options.max_per_pattern == no_limit;
  if (options.first_in_line_suffices) options.kind = Kind::longest;  // It has the fewest matches.
  return options;
}

std::optional<Condition> compile_condition(const Settings& settings, const Patterns& patterns) {
  if (!settings.condition) return std::nullopt;
  return Condition(patterns.index(), *settings.condition);
}

}  // namespace

Run::Run(const Settings& settings, const Patterns& patterns, Notices& notices, Summary& summary)
    : ScanPlan(patterns.index(), settings.scan, options_for_chunks(settings, patterns),
               settings.format, {settings.library_threads, settings.chunk_size}),
      settings(settings),
      patterns(patterns),
      sees_lines(is_searched_as_lines(settings, patterns)),
      condition(compile_condition(settings, patterns)),
      rows(settings, patterns),
      notices(notices),
      progress(settings),
      summary(summary),
      output(settings, progress),
      files(settings) {
  census.missing.resize(settings.fields.size());
  if (settings.report == Report::tally || settings.report == Report::unmatched) {
    tally = patterns.index().tally(std::string_view());  // Zeros, or a refusal of so many.
  }
  if (sees_lines) {
    notices.add(std::string("[pattern holds|patterns hold] a ") +
                    (settings.terminator() == '\n' ? "newline" : "NUL") +
                    ", which no line does; use --matches, --count-matches or -l",
                patterns.count_spanning(settings.terminator()));
    notices.add(
        "[pattern holds|patterns hold] a newline's byte in UTF-16, which no line does; use "
        "--matches, --count-matches or -l",
        settings.terminator() == '\n' ? patterns.count_with_wide_newline() : 0);
  }
}

std::unique_ptr<File> Run::open_file(const Origin& origin) {
  if (origin.type == Origin::Type::unreadable) throw Failure(origin.problem);
  auto file = std::make_unique<File>(origin.path);
  // Output that grows with its input would fill the disk.
  const bool prints_as_it_reads = settings.report == Report::matches ||
                                  settings.report == Report::replace ||
                                  (settings.report == Report::lines && settings.max_count > 1);
  if ((prints_as_it_reads && output.writes_to(file->status())) ||
      files.would_replace(file->status())) {
    throw Failure("input file is also the output");
  }
  file->report_progress_to(progress.bytes_read());
  return file;
}

void Run::print_units(size_t mate, std::string_view bytes) {
  if (files.selected.empty()) return output.write(bytes);
  files.selected[mate % files.selected.size()].write(bytes);
}

void Run::report_failure(const Origin& origin, const Failure& failure) {
  keeps_files = false;
  report_damage(origin, failure);
}

void Run::report_damage(const Origin& origin, const Failure& failure) {
  has_failed = true;
  if (!settings.no_messages) output.message(failure.located_in(origin.name));
}

void Run::print_tally_by_name(TallyBy by) {
  std::vector<uint64_t> by_entry(info.entries);
  for (uint32_t pattern = 0; pattern < tally.size(); ++pattern) {
    if (tally[pattern] > 0) by_entry[patterns.list_entry(pattern)] += tally[pattern];
  }
  for (const NamedCount& counted : count_by_name(patterns, by_entry, by)) {
    rows.named_count(output.buffer(), counted);
    output.flush_if_full();
  }
}

void Run::print_tally() {
  const bool lists_unmatched = settings.report == Report::unmatched;
  if (lists_unmatched) has_found = false;
  for (uint32_t pattern = 0, next = 0; pattern < tally.size(); pattern = next) {
    uint64_t count = tally[next++];
    while (next < tally.size() && patterns.is_reversed(next)) count += tally[next++];
    if ((count == 0) != lists_unmatched) continue;
    rows.pattern(output.buffer(), pattern, lists_unmatched ? std::nullopt : std::optional(count));
    output.flush_if_full();
    has_found = true;
  }
}

int Run::finish() {
  settings.tally_by ? print_tally_by_name(*settings.tally_by) : print_tally();
  for (const std::string& fault : census.conclude(settings.fields, notices)) {
    output.message(fault);
    has_failed = true;
    has_found = keeps_files = false;
  }
  output.flush();
  files.close(keeps_files);
  if (!keeps_files && settings.writes_files()) output.message("no output file was kept");
  if (has_found && settings.quiet) return 0;
  return has_failed ? 2 : !has_found;
}

}  // namespace manymatch::cli
