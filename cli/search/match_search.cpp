// The search behind the reports that see bytes and not lines.
//
// Under the leftmost kinds a chunk's first matches depend on where the last one before them ends,
// so they are stitched to it when the chunk is reported. From the first place that no match can
// cross, the chunk's worker chooses them and lays out their rows.
#include <utility>

#include "bytes.hpp"
#include "input/byte_reader.hpp"
#include "manymatch/stitcher.hpp"
#include "pipeline/match_quota.hpp"
#include "search/match_notes.hpp"
#include "search/replacing.hpp"
#include "search/search.hpp"

namespace manymatch::cli {
namespace {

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
  uint64_t deferred_to;  // A match that starts before this is left to the report.
  uint64_t counted_to;   // For -n: the piece's own bytes have this many `lines` up to here.
  uint64_t lines = 0;
  std::optional<Match> last_chosen{};  // By the worker, under a leftmost kind.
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
        reader_(*input_, run.chunk_size(), run.overlap()),
        stitcher_(is_leftmost_ ? settings_.scan.kind : Kind::all),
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
    Pass pass = scan_piece(piece, scanners, [](MatchNotes& /*full*/) { return false; });
    return {pass.notes.bytes(), !pass.is_complete || replacer_,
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
    if (pass.is_complete) return accept(pass, piece);
    Scanners scanners(run_);
    const auto make_room = [&](MatchNotes& full) {
      report_notes(std::exchange(full, {}), piece);
      return true;
    };
    accept(scan_piece(piece, scanners, make_room), piece);
  }

  void accept(const Pass& pass, const PlacedChunk& piece) {
    report_notes(pass.notes, piece);
    if (replacer_) replacer_->settle(piece.own_end, {piece.text, piece.offset}, piece.is_last);
    judged_bytes_ = piece.own_end;
    if (std::optional<Match> last = pass.last_chosen) stitcher_.stitch({&*last, 1});
    lines_before_ += pass.lines;
  }

  void report_notes(const MatchNotes& notes, const PlacedChunk& piece) {
    std::vector<Match> replaced;
    for (auto [lines, match, distance] : notes.deferred) {
      if (stitcher_.stitch({&match, 1}).empty() || !quota_.admits(match)) continue;
      ++found_;
      if (file_judge_) file_judge_->add(match);
      if (!run_.tally.empty()) ++run_.tally[match.pattern];
      if (replacer_) replaced.push_back(match);
      if (settings_.report != Report::matches) continue;
      MatchPlace place{.distance = distance};
      if (numbers_lines_) place.line_number = lines_before_ + lines + 1;
      run_.rows.match(run_.output.buffer(), origin_, place, match);
      run_.output.flush_if_full();
    }
    if (replacer_) replacer_->add(replaced, {piece.text, piece.offset});
    found_ += notes.report(run_);
  }

  // `make_room` is called when the notes are full, and returns whether to go on.
  Pass scan_piece(const PlacedChunk& piece, Scanners& scanners, const auto& make_room) const {
    const TextScanner scanner = scanners.for_text(piece.text.size(), piece.offset == 0);
    const Text text =
        Text(piece.text).within(piece.own_begin - piece.offset, piece.own_end - piece.offset);
    const uint64_t reach_of_earlier = is_leftmost_ ? piece.own_begin + run_.info.longest_match : 0;
    Pass pass{{}, defers_ ? unlimited : reach_of_earlier, piece.own_begin};
    const bool needs_each_match = is_leftmost_ || defers_ || settings_.report == Report::matches;
    if (settings_.selects() && !settings_.whole_file) {
      pass.notes.count = settings_.scan.max_per_pattern > 0 && scanner.contains(text);
    } else if (needs_each_match) {
      const auto take = [&](std::span<const Match> matches) {
        for (const Match& match : matches) {
          note({piece.offset + match.start, piece.offset + match.end, match.pattern}, piece, pass);
        }
        return !pass.notes.is_full() || make_room(pass.notes);
      };
      pass.is_complete = is_leftmost_ ? scanner.find_shard(text, take) : scanner.find(text, take);
    } else if (settings_.report == Report::count_matches) {
      pass.notes.count = scanner.count(text);
    } else {
      pass.notes.tally(
          run_.tally.size(), piece.text.size(),
          [&](const MatchSink& sink) { return scanner.find(text, sink); },
          [&] { return scanner.tally(text); });
    }
    count_lines_up_to(piece.own_end, piece, pass);
    return pass;
  }

  void note(const Match& match, const PlacedChunk& piece, Pass& pass) const {
    const unsigned distance = run_.rows.distance(match, piece.text, piece.offset);
    if (match.start < pass.deferred_to) {
      if (is_leftmost_) pass.deferred_to = std::max(pass.deferred_to, match.end);
      count_lines_up_to(match.start, piece, pass);
      pass.notes.deferred.push_back({pass.lines, match, distance});
    } else if (!pass.last_chosen || match.start >= pass.last_chosen->end) {
      if (is_leftmost_) pass.last_chosen = match;
      pass.notes.add(run_, origin_, {.distance = distance}, match);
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
  Stitcher stitcher_;
  MatchQuota quota_;
  uint64_t lines_before_ = 0;
  std::optional<TextReplacer> replacer_;
};

}  // namespace

std::unique_ptr<Search> open_match_search(Run& run, const Origin& origin,
                                          std::unique_ptr<Input> input) {
  return std::make_unique<MatchSearch>(run, origin, std::move(input));
}

}  // namespace manymatch::cli
