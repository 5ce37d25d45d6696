// The search behind grep's own reports: selected lines, their count, and the names of files.
#include "bytes.hpp"
#include "input/line_reader.hpp"
#include "output/line_printer.hpp"
#include "pipeline/match_quota.hpp"
#include "search/judging.hpp"
#include "search/search.hpp"
#include "search/selection.hpp"

namespace manymatch::cli {
namespace {

// A few selected lines are copied, so that they can wait for their turn without their chunk.
constexpr size_t most_copied_bytes = default_chunk_size / 8;

// A crash or a rotation leaves NULs in a log, and that should not hide its hits.
bool prints_around_nuls(const Run& run) {
  const Settings& settings = run.settings;
  return run.info.rules.indicators && settings.report == Report::lines && !settings.json &&
         settings.terminator() != '\0' && settings.binary_files != BinaryFiles::text &&
         !run.patterns.can_span('\0');
}

LineLayout line_layout(const Run& run) {
  const char terminator = run.settings.terminator();
  const bool is_as_grep = run.settings.syntax.verbatim && !run.patterns.traits().hex;
  // Whoever puts a NUL in a pattern means to find it, and JSON can show a line that holds one.
  const bool keeps_nuls = (run.patterns.can_span('\0') && !is_as_grep) || run.info.rules.wide ||
                          (run.settings.json && run.settings.report == Report::lines);
  return {.terminator = terminator,
          .detects_binary = terminator != '\0' && run.settings.binary_files != BinaryFiles::text,
          .splits_at_nuls = !keeps_nuls && !prints_around_nuls(run),
          .skips_holes = prints_around_nuls(run),
          .has_margins = run.info.rules.wide && run.scan.boundary != Boundary::none};
}

std::optional<uint64_t> known_size(Input& input) {
  if (!input.plain_file()) return std::nullopt;
  return input.file()->status().st_size;
}

class LineSearch final : public Search {
 public:
  LineSearch(Run& run, const Origin& origin, std::unique_ptr<Input> input)
      : Search(run, origin, std::move(input)),
        settings_(run.settings),
        prints_around_nuls_(prints_around_nuls(run)),
        reader_(*input_, run.chunk_size(), line_layout(run)),
        printer_(settings_, run.rows.palette(),
                 {settings_, run.rows, origin, known_size(*input_), run.output}, run.output,
                 run.has_printed_line, prints_around_nuls_),
        quota_(run),
        rescanners_(run) {}

  void claim(Chunk& chunk) override { reader_.claim(chunk); }

  ScannedChunk scan(Chunk& chunk, Scanners& scanners) override {
    if (chunk.is_binary && settings_.binary_files == BinaryFiles::without_match) {
      return {.report = [this] { is_given_up_ = true; }};
    }
    const LineReader::Filling filling = reader_.fill(chunk);
    run_.summary.bytes += filling.bytes;
    ScannedChunk scanned =
        select({{chunk.text, chunk.offset}, filling.surroundings}, chunk.is_binary, scanners);
    if (filling.failure) {
      scanned.report = [this, filling, report_lines = std::move(scanned.report)] {
        report_lines();
        if (!is_satisfied()) throw Failure(filling.failure);
      };
    }
    return scanned;
  }

  bool is_satisfied() const override {
    return is_given_up_ || (Search::is_satisfied() && !printer_.owes_context());
  }

 private:
  ScannedChunk select(const SurroundedLines& lines, bool is_binary, Scanners& scanners) {
    const TextScanner scanner = scanners.for_text(lines.text.size(), lines.offset == 0);
    const auto scanner_of_all = [&] {
      return scanners.for_text(lines.text.size(), lines.offset == 0, Finds::all);
    };
    if (run_.summary.counts_matches()) count_for_summary(lines.to_search(), scanner_of_all());
    if (run_.has_quota()) return select_in_turn(lines, scanner, is_binary);

    std::optional<JudgedLines> judged;
    if (run_.condition) judged = judge_lines(run_, lines, scanner_of_all());
    Selection selection = select_lines(run_, lines, scanner, judged ? &*judged : nullptr);
    const bool views_chunk = selection.text_bytes > most_copied_bytes || selection.is_crowded;
    count_dropped(lines, selection);
    if (!views_chunk) selection.copy_text();
    return {selection.bytes(), views_chunk,
            [this, lines, is_binary, selection = std::move(selection)] {
              report(selection, lines, is_binary);
            }};
  }

  // Which matches count depends on the earlier chunks.
  ScannedChunk select_in_turn(const SurroundedLines& lines, TextScanner scanner, bool is_binary) {
    std::vector<Match> matches = scanner.find_all(lines.to_search());
    return {matches.size() * sizeof(Match), true,
            [this, lines, is_binary, matches = std::move(matches)] {
              std::vector<Match> admitted;
              for (const Match& match : matches) {
                if (quota_.admits(match)) admitted.push_back(match);
              }
              const Selection selection = select_lines(run_, lines, admitted);
              count_dropped(lines, selection);
              report(selection, lines, is_binary);
            }};
  }

  void count_dropped(const Lines& lines, const Selection& selection) const {
    if (!run_.summary.counts_dropped()) return;
    run_.summary.dropped +=
        count_byte(lines.text, settings_.terminator()) - selection.selected_lines;
  }

  void report(const Selection& selection, const SurroundedLines& chunk, bool is_binary) {
    const bool prints = settings_.report == Report::lines;
    // JSON can hold any bytes; a terminal cannot.
    if (prints && is_binary && !settings_.json && !prints_around_nuls_) {
      if (selection.selected_lines > 0) {
        printer_.report_binary_match();
        is_given_up_ = true;
        found_ = 1;
      }
    } else if (settings_.max_count != unlimited || (prints && !printer_.is_plain()) ||
               has_nuls_to_hide(selection)) {
      report_each_line(selection, chunk);
    } else {
      found_ += selection.selected_lines;
      for (const auto& stretch : selection.stretches) run_.output.write(stretch.lines.text);
    }
    lines_before_ += selection.all_lines;
  }

  bool has_nuls_to_hide(const Selection& selection) const {
    return prints_around_nuls_ && std::ranges::any_of(selection.stretches, [](const auto& stretch) {
             return holds(stretch.lines.text, '\0');
           });
  }

  void report_each_line(const Selection& selection, const SurroundedLines& chunk) {
    std::span matches(selection.matches);
    for (const Selection::Stretch& stretch : selection.stretches) {
      Line line{{},
                lines_before_ + stretch.lines_before + 1,
                stretch.lines.offset,
                {matches.first(stretch.matches)}};
      if (stretch.is_crowded) line.matches.find = finder_for(stretch.lines, chunk);
      matches = matches.subspan(stretch.matches);
      for (std::string_view rest = stretch.lines.text; !rest.empty(); ++line.number) {
        if (is_satisfied()) return;
        line.text =
            stretch.matches > 0 ? rest : rest.substr(0, line_end(rest, 0, settings_.terminator()));
        report_line(line, stretch.is_selected && found_ < settings_.max_count);
        rest.remove_prefix(line.text.size());
        line.offset += line.text.size();
      }
    }
  }

  LineMatches::Finder finder_for(Lines line, const SurroundedLines& chunk) {
    const size_t start = line.text.data() - chunk.surroundings.data();
    const size_t lead = std::min(start, line_margin);
    const std::string_view bytes =
        chunk.surroundings.substr(start - lead, lead + line.text.size() + line_margin);
    // A line that is held as context outlives its chunk.
    std::string copy(settings_.before_context > 0 ? bytes : "");
    return [=, this, copy = std::move(copy)](const LineMatches::Sink& take) {
      const Text text = Text(copy.empty() ? bytes : copy)
                            .within(lead, std::min(lead + line.text.size(), bytes.size()));
      const uint64_t offset = line.offset - lead;
      rescanners_.for_text(0, line.offset == 0).find(text, [&](std::span<const Match> matches) {
        for (const Match& match : matches) {
          take({offset + match.start, offset + match.end, match.pattern});
        }
        return true;
      });
    };
  }

  void report_line(const Line& line, bool is_selected) {
    if (is_selected && ++found_ == settings_.max_count) consumed_ = line.offset + line.text.size();
    if (settings_.report != Report::lines) return;
    is_selected ? printer_.add_selected(line) : printer_.add_other(line);
  }

  const Settings& settings_;
  bool prints_around_nuls_;
  LineReader reader_;
  LinePrinter printer_;
  MatchQuota quota_;
  Scanners rescanners_;  // For crowded lines.
  uint64_t lines_before_ = 0;
  bool is_given_up_ = false;
};

}  // namespace

std::unique_ptr<Search> open_line_search(Run& run, const Origin& origin,
                                         std::unique_ptr<Input> input) {
  return std::make_unique<LineSearch>(run, origin, std::move(input));
}

}  // namespace manymatch::cli
