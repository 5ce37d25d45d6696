// The search behind the reports that see bytes and not lines.
//
// Under the leftmost kinds a chunk's matches depend on where the last one before it ends, which
// is not known until that chunk is reported. So the scan starts a little early, which nearly
// always brings it into step; a chunk that turns out to be out of step is scanned again.
#include <utility>

#include "bytes.hpp"
#include "input/byte_reader.hpp"
#include "search/match_notes.hpp"
#include "search/match_quota.hpp"
#include "search/replacing.hpp"
#include "search/search.hpp"
#include "utf8.hpp"

namespace manymatch::cli {
namespace {

// Dense matches in English fall into step within a word or two.
constexpr size_t run_up_bytes = 256;

Overlap overlap_for(const Run& run) {
  const size_t reach = std::max(run.match_reach(), max_character_bytes);
  const size_t run_up = run.scan.kind == Kind::all ? 0 : reach + run_up_bytes;
  // In UTF-16 that byte may be half of a letter.
  const bool newline_ends_all = !run.patterns.can_span('\n') && !run.info.rules.wide;
  // No normalising step drops a letter or a digit, so the first after a match ends its context.
  const bool has_excess =
      run.info.rules.normalize.any() && run.info.longest_match > max_normalized_excess;
  return {.before = std::max(run.info.context_bytes, max_character_bytes) + run_up,
          .after = reach,
          .ends_at_newline = newline_ends_all,
          .most_letters = has_excess ? run.info.longest_match - max_normalized_excess + 2 : 0};
}

// A chunk, with offsets that count from the start of the input.
struct PlacedChunk {
  std::string_view text;
  uint64_t offset;
  uint64_t own_begin;
  uint64_t own_end;
  bool is_last;

  std::string_view between(uint64_t begin, uint64_t end) const {
    return text.substr(begin - offset, end - begin);
  }
};

struct Pass {
  MatchNotes notes;
  uint64_t entry;       // The first of the piece's own bytes that no earlier match covers.
  uint64_t exit;        // The same for the next piece.
  uint64_t counted_to;  // For -n: the piece's own bytes have this many `lines` up to here.
  uint64_t lines = 0;
  bool is_complete = true;
};

class MatchSearch final : public Search {
 public:
  MatchSearch(Run& run, const Origin& origin, std::unique_ptr<Input> input)
      : Search(run, origin, std::move(input)),
        settings_(run.settings),
        is_leftmost_(settings_.scan.kind != Kind::all && !settings_.selects()),
        is_skipped_(settings_.selects() && settings_.binary_files == BinaryFiles::without_match &&
                    settings_.terminator() != '\0' && holds(input_->head(), '\0')),
        numbers_lines_(settings_.line_number && settings_.report == Report::matches),
        defers_(numbers_lines_ || settings_.report == Report::replace || run.has_quota() ||
                settings_.whole_file),
        reader_(*input_, run.chunk_size(), overlap_for(run)),
        quota_(run) {
    if (settings_.report == Report::replace) replacer_.emplace(run);
  }

  void claim(Chunk& chunk) override { reader_.claim(chunk); }

  bool is_satisfied() const override { return is_skipped_ || Search::is_satisfied(); }

  ScannedChunk scan(Chunk& chunk, Scanners& scanners) override {
    reader_.fill(chunk);
    const std::optional<Doubt> doubt =
        replacer_ ? first_doubt(run_, chunk.text, chunk.own_begin, chunk.own_end) : std::nullopt;
    const PlacedChunk piece{chunk.text, chunk.offset, chunk.offset + chunk.own_begin,
                            chunk.offset + (doubt ? doubt->offset : chunk.own_end), chunk.is_last};
    run_.summary.bytes += piece.own_end - piece.own_begin;
    if (run_.summary.counts_matches()) {
      count_for_summary(Text(piece.text).within(chunk.own_begin, piece.own_end - piece.offset),
                        scanners.for_text(piece.text.size(), piece.offset == 0, Finds::all));
    }
    Pass pass = scan_from(is_leftmost_ ? piece.offset : piece.own_begin, piece, scanners,
                          [](MatchNotes& /*full*/) { return false; });
    const bool may_be_redone = !pass.is_complete || (is_leftmost_ && piece.own_begin > 0);
    return {pass.notes.bytes(), may_be_redone || replacer_,
            [this, piece, doubt, pass = std::move(pass)] {
              report(pass, piece);
              if (doubt)
                throw Failure("at byte " + std::to_string(piece.own_end) + ", " + doubt->reason);
            }};
  }

  // The last line of a damaged input may end within a match.
  void finish(const std::optional<Failure>& failure) override {
    if (replacer_ && !failure && !input_->damage()) replacer_->finish();
    if (is_skipped_) file_judge_.reset();
    Search::finish(failure);
  }

 private:
  void report(const Pass& pass, const PlacedChunk& piece) {
    if (pass.is_complete && pass.entry == entry_) return accept(pass, piece);
    Scanners scanners(run_);
    const auto make_room = [&](MatchNotes& full) {
      report_notes(std::exchange(full, {}), piece);
      return true;
    };
    accept(scan_from(entry_, piece, scanners, make_room), piece);
  }

  void accept(const Pass& pass, const PlacedChunk& piece) {
    report_notes(pass.notes, piece);
    if (replacer_) replacer_->settle(piece.own_end, {piece.text, piece.offset}, piece.is_last);
    judged_bytes_ = piece.own_end;
    entry_ = pass.exit;
    lines_before_ += pass.lines;
  }

  void report_notes(const MatchNotes& notes, const PlacedChunk& piece) {
    found_ += notes.report(run_);
    std::vector<Match> replaced;
    for (const auto& [lines, match] : notes.deferred) {
      if (!quota_.admits(match)) continue;
      ++found_;
      if (file_judge_) file_judge_->add(match);
      if (!run_.tally.empty()) ++run_.tally[match.pattern];
      if (replacer_) replaced.push_back(match);
      if (settings_.report != Report::matches) continue;
      MatchPlace place;
      if (numbers_lines_) place.line_number = lines_before_ + lines + 1;
      run_.rows.match(run_.output.buffer(), origin_, place, match);
      run_.output.flush_if_full();
    }
    if (replacer_) replacer_->add(replaced, {piece.text, piece.offset});
  }

  // `make_room` is called when the notes are full, and returns whether to go on.
  Pass scan_from(uint64_t from, const PlacedChunk& piece, Scanners& scanners,
                 const auto& make_room) const {
    Scanner& scanner = scanners.for_text(piece.text.size(), piece.offset == 0);
    const Text text = Text(piece.text).within(from - piece.offset, piece.own_end - piece.offset);
    const uint64_t entry = std::max(from, piece.own_begin);
    Pass pass{{}, entry, entry, piece.own_begin};
    const bool needs_each_match = is_leftmost_ || defers_ || settings_.report == Report::matches;
    if (settings_.selects() && !settings_.whole_file) {
      pass.notes.count = settings_.scan.max_per_pattern > 0 && scanner.contains(text);
    } else if (needs_each_match) {
      pass.is_complete = scanner.find(text, [&](std::span<const Match> matches) {
        for (const Match& match : matches) {
          note({piece.offset + match.start, piece.offset + match.end, match.pattern}, piece, pass);
        }
        return !pass.notes.is_full() || make_room(pass.notes);
      });
    } else if (settings_.report == Report::count_matches) {
      pass.notes.count = scanner.count(text);
    } else {
      pass.notes.tally(
          run_.tally.size(), piece.text.size(),
          [&](const MatchSink& sink) { return scanner.find(text, sink); },
          [&] { return scanner.tally(text); });
    }
    pass.exit = std::max(pass.exit, piece.own_end);
    count_lines_up_to(piece.own_end, piece, pass);
    return pass;
  }

  void note(const Match& match, const PlacedChunk& piece, Pass& pass) const {
    if (is_leftmost_) pass.exit = std::max(pass.exit, match.end);
    if (match.start < piece.own_begin) {
      pass.entry = pass.exit;
    } else if (defers_) {
      count_lines_up_to(match.start, piece, pass);
      pass.notes.deferred.push_back({pass.lines, match});
    } else {
      pass.notes.add(run_, origin_, {}, match);
    }
  }

  void count_lines_up_to(uint64_t end, const PlacedChunk& piece, Pass& pass) const {
    if (!numbers_lines_) return;
    pass.lines += count_byte(piece.between(pass.counted_to, end), settings_.terminator());
    pass.counted_to = end;
  }

  const Settings& settings_;
  bool is_leftmost_;
  bool is_skipped_;  // By -I, under -l, -L or -q.
  bool numbers_lines_;
  bool defers_;
  ByteReader reader_;

  // Reports change these.
  MatchQuota quota_;
  uint64_t lines_before_ = 0;
  uint64_t entry_ = 0;  // Of the next piece to be reported.
  std::optional<TextReplacer> replacer_;
};

}  // namespace

std::unique_ptr<Search> open_match_search(Run& run, const Origin& origin,
                                          std::unique_ptr<Input> input) {
  return std::make_unique<MatchSearch>(run, origin, std::move(input));
}

}  // namespace manymatch::cli
