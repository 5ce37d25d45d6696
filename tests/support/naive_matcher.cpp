// The match semantics, written out in the plainest way.
#include "support/naive_matcher.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>

#include "support/characters.hpp"
#include "support/naive_normalizer.hpp"

namespace manymatch::test {
namespace {

bool continues_word(int32_t code, bool ascii_only, std::string_view extra) {
  if (code < 0) return false;
  if (is_word_character(code) && (code < 0x80 || !ascii_only)) return true;
  return extra.find(to_utf8(code)) != std::string_view::npos;
}

// The text on the two sides of a place.
struct Sides {
  std::string before;
  std::string after;
};

bool may_start(const Sides& sides, bool is_ngram, const ScanOptions& options) {
  const auto& [before, after] = sides;
  const WordRules& words = options.words;
  if (before.empty()) return true;
  if (options.boundary == Boundary::line) {
    return before.back() == options.lines.terminator ||
           (options.lines.ignore_byte_order_mark && before == "\xEF\xBB\xBF");
  }
  return !continues_word(last_character(before).code, words.ascii, words.extra_left) ||
         (is_ngram && !words.ascii && is_unspaced_word_edge(before, after));
}

bool may_end(const Sides& sides, bool is_ngram, const ScanOptions& options) {
  const std::string_view before = sides.before;
  const std::string_view after = sides.after;
  const WordRules& words = options.words;
  const auto ends_line = [&](size_t at) {
    return at == after.size() || after[at] == options.lines.terminator;
  };
  if (after.empty()) return true;
  if (options.boundary == Boundary::line) {
    return ends_line(0) ||
           (options.lines.ignore_carriage_return && after[0] == '\r' && ends_line(1));
  }
  return !continues_word(first_character(after).code, words.ascii, words.extra_right) ||
         (is_ngram && !words.ascii && is_unspaced_word_edge(before, after));
}

// Code units in UTF-8. Outside a match, one that cannot continue a word or a line becomes a byte
// that is no character.
std::string narrowed(std::string_view units, bool is_matched) {
  std::string utf8;
  for (; units.size() >= 2; units.remove_prefix(2)) {
    const int32_t unit = uint8_t(units[0]) + 256 * uint8_t(units[1]);
    utf8 += unit < 0x800 || unit == 0xFEFF || is_matched ? to_utf8(unit) : "\xFF";
  }
  return utf8 + (units.empty() ? "" : "\xFF");
}

// Enough of each side for any test.
Sides sides_of(std::string_view text, size_t at) {
  const size_t kept = std::min<size_t>(at, 8);
  return {std::string(text.substr(at - kept, kept)), std::string(text.substr(at, 8))};
}

bool has_wide_boundaries(std::string_view text, const Occurrence& found,
                         const ScanOptions& options) {
  const auto [start, end, pattern] = found.match;
  const size_t kept = std::min<size_t>(start / 2 * 2, 4);
  const std::string before =
      (kept < start ? "\xFF" : "") + narrowed(text.substr(start - kept, kept), false);
  const std::string matched = narrowed(text.substr(start, end - start), true);
  return may_start({before, matched}, found.is_ngram, options) &&
         may_end({matched, narrowed(text.substr(end, 6), false)}, found.is_ngram, options);
}

// A boundary may also lie past 256 bytes of what the steps drop.
bool has_boundaries(std::string_view text, const Occurrence& found, const ScanOptions& options) {
  const auto is_dropped = [&](Character character) {
    if (!found.steps.any() || character.code < 0) return false;
    const std::string form =
        normalize_pattern(to_utf8(character.code), found.steps, CaseFolding::none);
    return form.empty() || (form == " " && found.steps.joins_spaces());
  };
  size_t start = found.match.start;
  while (!may_start(sides_of(text, start), found.is_ngram, options)) {
    const Character before = last_character(text.substr(0, start));
    if (!is_dropped(before) || found.match.start - (start -= before.length) > 256) return false;
  }
  size_t end = found.match.end;
  while (!may_end(sides_of(text, end), found.is_ngram, options)) {
    const Character after = first_character(text.substr(end));
    if (!is_dropped(after) || (end += after.length) - found.match.end > 256) return false;
  }
  return true;
}

bool passes_checks(std::string_view text, const Occurrence& found, const ScanOptions& options) {
  const Match& match = found.match;
  const std::string_view matched = text.substr(match.start, match.end - match.start);
  if (options.within_lines && matched.find(options.lines.terminator) < matched.size()) return false;
  if (options.within_lines && options.lines.ignore_carriage_return && found.ends_with_stray_return)
    return false;
  if (options.boundary == Boundary::none) return true;
  return found.is_wide ? has_wide_boundaries(text, found, options)
                       : has_boundaries(text, found, options);
}

auto place_of(const Match& match) { return std::tuple(match.start, match.end, match.pattern); }

// The candidates are ordered by (start, end, pattern). Of one pattern's forms, the longer wins.
std::vector<Match> choose_leftmost(const std::vector<Match>& candidates, Kind kind) {
  std::vector<Match> chosen;
  for (const Match& match : candidates) {
    if (chosen.empty() || match.start >= chosen.back().end) {
      chosen.push_back(match);
    } else if (Match& rival = chosen.back(); match.start == rival.start) {
      if (kind == Kind::longest ? match.end > rival.end : match.pattern <= rival.pattern) {
        rival = match;
      }
    }
  }
  return chosen;
}

}  // namespace

PatternList to_list(const Patterns& patterns, const std::vector<LetterCase>& cases,
                    const std::vector<Placement>& placements) {
  PatternList list;
  for (const std::string& pattern : patterns) {
    list.add(pattern, {}, cases.empty() ? LetterCase::as_set : cases[list.size()],
             placements.empty() ? Placement{} : placements[list.size()]);
  }
  return list;
}

NaiveMatcher::NaiveMatcher(const Patterns& patterns, CaseFolding folding, const Rules& rules,
                           const std::vector<LetterCase>& cases, std::vector<Placement> placements)
    : folding_(folding), placements_(std::move(placements)), nodes_(1) {
  if (rules != Rules{} || !cases.empty()) {
    rules_ = std::make_shared<NaiveRules>(patterns, folding, rules, cases);
    return;
  }
  for (uint32_t index = 0; index < patterns.size(); ++index) {
    size_t node = 0;
    for (const Symbol& symbol : symbols(patterns[index])) {
      node = nodes_[node].children.try_emplace(symbol.value, nodes_.size()).first->second;
      if (node == nodes_.size()) nodes_.emplace_back();
    }
    nodes_[node].patterns.push_back(index);
  }
  if (folding == CaseFolding::unicode) {
    bytewise_ = std::make_shared<NaiveMatcher>(patterns, CaseFolding::ascii);
  }
}

std::vector<NaiveMatcher::Symbol> NaiveMatcher::symbols(std::string_view bytes) const {
  std::vector<Symbol> result;
  for (size_t start = 0; start < bytes.size(); start = result.back().end) {
    if (folding_ == CaseFolding::unicode) {
      const Character character = first_character(bytes.substr(start));
      result.push_back({simple_fold(character.code), start, start + character.length});
    } else {
      const int32_t byte = static_cast<uint8_t>(bytes[start]);
      const bool folds = folding_ == CaseFolding::ascii && byte >= 'A' && byte <= 'Z';
      result.push_back({folds ? byte - 'A' + 'a' : byte, start, start + 1});
    }
  }
  return result;
}

std::vector<Match> NaiveMatcher::occurrences(std::string_view text) const {
  const std::vector<Symbol> folded = symbols(text);
  std::vector<Match> found;
  for (size_t first = 0; first < folded.size(); ++first) {
    const Node* node = nodes_.data();
    for (size_t last = first; last < folded.size(); ++last) {
      const auto child = node->children.find(folded[last].value);
      if (child == node->children.end()) break;
      node = &nodes_[child->second];
      for (const uint32_t pattern : node->patterns) {
        found.push_back({folded[first].start, folded[last].end, pattern});
      }
    }
  }
  if (!bytewise_) return found;
  std::vector<Match> either;
  std::ranges::set_union(found, bytewise_->occurrences(text), std::back_inserter(either), {},
                         place_of, place_of);
  return either;
}

std::vector<Match> NaiveMatcher::find_all(std::string_view text, const ScanOptions& options) const {
  std::vector<Match> found;
  if (rules_) {
    for (const Occurrence& occurrence : rules_->occurrences(text)) {
      if (passes_checks(text, occurrence, options)) found.push_back(occurrence.match);
    }
    std::ranges::sort(found, {}, place_of);
    found.erase(std::unique(found.begin(), found.end()), found.end());
  } else {
    found = occurrences(text);
    std::erase_if(found,
                  [&](const Match& match) { return !passes_checks(text, {match}, options); });
  }
  std::erase_if(found, [&](const Match& match) {
    if (placements_.empty()) return false;
    const Placement& place =
        placements_[rules_ ? rules_->patterns()[match.pattern].entry : match.pattern];
    return match.start < place.min_start || match.end > place.max_end;
  });
  if (options.kind != Kind::all) found = choose_leftmost(found, options.kind);
  if (options.max_per_pattern == no_limit) return found;
  std::map<uint32_t, uint64_t> seen;
  std::erase_if(
      found, [&](const Match& match) { return ++seen[match.pattern] > options.max_per_pattern; });
  return found;
}

std::vector<RecordMatch> NaiveMatcher::find_batch(const Records& records,
                                                  const ScanOptions& options) const {
  std::vector<RecordMatch> found;
  for (size_t record = 0; record < records.size(); ++record) {
    for (const Match& match : find_all(records[record], options)) {
      found.push_back({record, match.start, match.end, match.pattern});
    }
  }
  return found;
}

std::string NaiveMatcher::replace(std::string_view text, const Replacer& replacer,
                                  const ScanOptions& options) const {
  const std::vector<Match> matches = find_all(text, options);
  std::set<decltype(place_of({}))> wide;
  for (const Occurrence& each : rules_ ? rules_->occurrences(text) : std::vector<Occurrence>()) {
    if (each.is_wide) wide.insert(place_of(each.match));
  }
  std::string result;
  uint64_t done = 0;
  for (auto first = matches.begin(), last = first; first != matches.end(); first = last) {
    uint64_t end = first->end;
    for (; last != matches.end() && last->start < end; ++last) end = std::max(end, last->end);
    result += text.substr(done, first->start - done);
    std::optional<std::string> previous;
    for (done = first->start; done < end;) {
      const Match best = *std::min_element(first, last, [&](const Match& one, const Match& other) {
        return std::tuple(one.start > done, other.end, one.start, one.pattern) <
               std::tuple(other.start > done, one.end, other.start, other.pattern);
      });
      std::string replacement;
      for (const char letter : replacer(best.pattern)) {
        replacement += letter;
        if (wide.contains(place_of(best))) replacement += '\0';
      }
      if (replacement != previous) result += replacement;
      previous = replacement;
      done = best.end;
      while (first != last && first->end <= done) ++first;
    }
  }
  return result += text.substr(done);
}

}  // namespace manymatch::test
