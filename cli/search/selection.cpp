#include "search/selection.hpp"

#include "bytes.hpp"
#include "search/empty_pattern.hpp"

namespace manymatch::cli {
namespace {

class Selector {
 public:
  Selector(const Run& run, const Chunk& chunk)
      : run_(run),
        settings_(run.settings),
        text_(chunk.text),
        offset_(chunk.offset),
        terminator_(settings_.terminator()),
        keeps_lines_(settings_.report == Report::lines || settings_.max_count != unlimited),
        keeps_matches_(settings_.report == Report::lines && settings_.shows_matches()),
        numbers_lines_(keeps_lines_ && (settings_.line_number || settings_.json)),
        looks_at_gaps_(keeps_lines_ || settings_.invert || run.patterns.has_empty()) {}

  Selection select() && {
    ScanOptions options = run_.scan_options(text_.size(), offset_ == 0);
    if (!keeps_matches_) options.kind = Kind::longest;  // It has the fewest matches.
    run_.patterns.can_span(terminator_) ? scan_each_line(options) : scan_whole(options);
    pass_gap(text_.size());
    return std::move(selection_);
  }

 private:
  void scan_whole(const ScanOptions& options) {
    const auto add_all = [&](std::span<const Match> matches) {
      for (const Match& match : matches) add_match(match);
      return true;
    };
    run_.patterns.index().find(text_, add_all, options);
  }

  void scan_each_line(const ScanOptions& options) {
    std::vector<std::string_view> lines;
    for (std::string_view rest = text_; !rest.empty();)
      lines.push_back(take_line(rest, terminator_));
    const auto add_all = [&](std::span<const RecordMatch> matches) {
      for (const RecordMatch& match : matches) {
        const size_t start = lines[match.record].data() - text_.data();
        add_match({start + match.start, start + match.end, match.pattern});
      }
      return true;
    };
    run_.patterns.index().find_batch(Records(lines), add_all, options);
  }

  void add_match(const Match& match) {
    if (match.start >= done_) {
      if (looks_at_gaps_) pass_gap(line_start(text_, match.start, terminator_));
      pass(line_end(text_, match.end, terminator_), 1, !settings_.invert);
    }
    if (keeps_matches_ && (!settings_.invert || settings_.has_context())) {
      selection_.matches.push_back({offset_ + match.start, offset_ + match.end, match.pattern});
      ++selection_.stretches.back().matches;
    }
  }

  // Passes lines in which the library found nothing.
  void pass_gap(size_t end) {
    if (run_.patterns.has_empty()) return pass_each_line(end);
    if (!settings_.invert && settings_.has_context()) {
      pass_counting(skip_lines(done_, end, settings_.after_context), false);
      skip_to(skip_lines_back(done_, end, settings_.before_context));
    }
    pass_counting(end, settings_.invert);
  }

  void pass_each_line(size_t end) {
    while (done_ < end) {
      std::string_view rest = text_.substr(done_);
      const std::string_view line = take_line(rest, terminator_);
      const bool matches = holds_empty_match(line, offset_ + done_ == 0, settings_.scan);
      pass(text_.size() - rest.size(), 1, matches != settings_.invert);
    }
  }

  void pass_counting(size_t end, bool is_selected) {
    if (end > done_) pass(end, is_selected || numbers_lines_ ? count_lines(end) : 0, is_selected);
  }

  void pass(size_t end, uint64_t lines, bool is_selected) {
    if (keeps_lines_ && (is_selected || settings_.has_context())) {
      const size_t had = selection_.text.size();
      selection_.text += text_.substr(done_, end - done_);
      if (text_[end - 1] != terminator_) selection_.text += terminator_;
      selection_.stretches.push_back(
          {offset_ + done_, selection_.all_lines, selection_.text.size() - had, 0, is_selected});
    }
    if (is_selected) selection_.selected_lines += lines;
    selection_.all_lines += lines;
    done_ = end;
  }

  void skip_to(size_t end) {
    if (numbers_lines_ && end > done_) selection_.all_lines += count_lines(end);
    done_ = end;
  }

  uint64_t count_lines(size_t end) const {
    return count_byte(text_.substr(done_, end - 1 - done_), terminator_) + 1;
  }

  size_t skip_lines(size_t begin, size_t end, uint64_t lines) const {
    for (; lines > 0 && begin < end; --lines) begin = line_end(text_, begin, terminator_);
    return begin;
  }

  size_t skip_lines_back(size_t begin, size_t end, uint64_t lines) const {
    for (; lines > 0 && begin < end; --lines) end = line_start(text_, end - 1, terminator_);
    return end;
  }

  const Run& run_;
  const Settings& settings_;
  std::string_view text_;
  uint64_t offset_;
  char terminator_;
  bool keeps_lines_;
  bool keeps_matches_;
  bool numbers_lines_;
  bool looks_at_gaps_;
  size_t done_ = 0;  // The lines before this offset have been passed.
  Selection selection_;
};

}  // namespace

Selection select_lines(const Run& run, const Chunk& chunk) { return Selector(run, chunk).select(); }

}  // namespace manymatch::cli
