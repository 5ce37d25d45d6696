#include "search/selection.hpp"

#include "bytes.hpp"
#include "search/empty_pattern.hpp"

namespace manymatch::cli {
namespace {

// Patterns that nest can have any number of matches in one line.
constexpr size_t most_kept_matches = 2 * default_chunk_size;

class Selector {
 public:
  Selector(const Run& run, Lines lines, const JudgedLines* judged = nullptr)
      : settings_(run.settings),
        judged_(judged),
        has_empty_(run.patterns.has_empty() && !judged),
        selects_gaps_(settings_.invert != (judged && judged->holds_without_match)),
        text_(lines.text),
        offset_(lines.offset),
        terminator_(settings_.terminator()),
        keeps_lines_(settings_.report == Report::lines || settings_.max_count != unlimited),
        keeps_matches_(settings_.report == Report::lines && settings_.shows_matches() &&
                       (!settings_.invert || settings_.has_context() || judged != nullptr)),
        numbers_lines_(keeps_lines_ && (settings_.line_number || settings_.json)),
        looks_at_gaps_(keeps_lines_ || selects_gaps_ || has_empty_),
        enough_(settings_.after_context > 0 ? unlimited : settings_.most_selected()),
        most_matches_(run.has_quota() ? SIZE_MAX : most_kept_matches) {}

  void scan(const SurroundedLines& lines, TextScanner scanner) {
    if (judged_ && !keeps_matches_) return add_matches(judged_->first_matches, lines.lead());
    if (enough_ == 1 && !looks_at_gaps_) {
      selection_.selected_lines = scanner.contains(lines.to_search());
      return;
    }
    scanner.find(lines.to_search(), [&](std::span<const Match> matches) {
      add_matches(matches, lines.lead());
      return keeps_matches_ || (!has_enough() && done_ < text_.size());
    });
  }

  // Their offsets count from `lead` bytes before the text.
  void add_matches(std::span<const Match> matches, size_t lead) {
    if (!looks_at_gaps_ && !judged_ && !keeps_matches_) return count_matched_lines(matches, lead);
    for (const Match& match : matches) {
      const size_t start = match.start - lead;
      const size_t end = match.end - lead;
      if (start >= done_) {
        if (looks_at_gaps_) pass_gap(line_start_of(start));
        is_selected_ = (!judged_ || judged_->holds[matched_lines_++]) != settings_.invert;
        pass(line_end(text_, end, terminator_), 1, is_selected_);
      }
      if (keeps_matches_ && (is_selected_ || settings_.has_context()))
        keep_match({offset_ + start, offset_ + end, match.pattern});
    }
  }

  Selection finish() && {
    if (!has_enough()) pass_gap(text_.size());
    return std::move(selection_);
  }

 private:
  bool has_enough() const { return selection_.selected_lines >= enough_ && !keeps_matches_; }

  void count_matched_lines(std::span<const Match> matches, size_t lead) {
    size_t done = done_;
    uint64_t lines = 0;
    for (const Match& match : matches) {
      if (match.start - lead < done) continue;
      done = line_end(text_, match.end - lead, terminator_);
      ++lines;
    }
    pass(done, lines, true);
  }

  void keep_match(const Match& match) {
    Selection::Stretch& line = selection_.stretches.back();
    if (selection_.matches.size() >= most_matches_) {
      line.is_crowded = selection_.is_crowded = true;
    } else {
      selection_.matches.push_back(match);
      ++line.matches;
    }
  }

  size_t line_start_of(size_t within) const {
    return done_ + after_last({text_.data() + done_, within - done_}, terminator_);
  }

  // Passes lines in which the library found nothing.
  void pass_gap(size_t end) {
    if (end == done_) return;
    if (has_empty_) return pass_each_line(end);
    if (!selects_gaps_ && settings_.has_context()) {
      pass_counting(skip_lines(done_, end, settings_.after_context), false);
      skip_to(skip_lines_back(done_, end, settings_.before_context));
    }
    pass_counting(end, selects_gaps_);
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

  [[gnu::always_inline]] void pass(size_t end, uint64_t lines, bool is_selected) {
    if (keeps_lines_ && (is_selected || settings_.has_context())) keep(end, is_selected);
    if (is_selected) selection_.selected_lines += lines;
    selection_.all_lines += lines;
    done_ = end;
  }

  // Lines that touch are kept as one range, and can be written as one.
  void keep(size_t end, bool is_selected) {
    const size_t size = end - done_;
    selection_.text_bytes += size;
    if (!keeps_matches_ && !selection_.stretches.empty()) {
      Selection::Stretch& last = selection_.stretches.back();
      std::string_view& kept = last.lines.text;
      if (last.is_selected == is_selected && kept.data() + kept.size() == text_.data() + done_) {
        kept = {kept.data(), kept.size() + size};
        return;
      }
    }
    selection_.stretches.push_back(
        {{{text_.data() + done_, size}, offset_ + done_}, selection_.all_lines, 0, is_selected});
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

  const Settings& settings_;
  const JudgedLines* judged_;  // Null unless there is a condition.
  bool has_empty_;
  bool selects_gaps_;  // The lines that have no match.
  std::string_view text_;
  uint64_t offset_;
  char terminator_;
  bool keeps_lines_;
  bool keeps_matches_;
  bool numbers_lines_;
  bool looks_at_gaps_;
  uint64_t enough_;
  size_t most_matches_;  // Which matches a quota admits cannot be found again.
  size_t done_ = 0;      // The lines before this offset have been passed.
  size_t matched_lines_ = 0;
  bool is_selected_ = false;  // The last of those.
  Selection selection_;
};

}  // namespace

void Selection::copy_text() {
  copy_.reserve(text_bytes);
  for (Stretch& stretch : stretches) {
    std::string_view& text = stretch.lines.text;
    text = {&*copy_.insert(copy_.end(), text.begin(), text.end()), text.size()};
  }
}

Selection select_lines(const Run& run, const SurroundedLines& lines, TextScanner scanner,
                       const JudgedLines* judged) {
  Selector selector(run, lines, judged);
  selector.scan(lines, scanner);
  return std::move(selector).finish();
}

Selection select_lines(const Run& run, const SurroundedLines& lines,
                       std::span<const Match> matches) {
  Selector selector(run, lines);
  selector.add_matches(matches, lines.lead());
  return std::move(selector).finish();
}

}  // namespace manymatch::cli
