// The match semantics, written out in the plainest way.
#include "support/naive_matcher.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>

#include "support/characters.hpp"

namespace manymatch::test {
namespace {

bool continues_word(int32_t code, bool ascii_only, std::string_view extra) {
  if (code < 0) return false;
  if (is_word_character(code) && (code < 0x80 || !ascii_only)) return true;
  return extra.find(to_utf8(code)) != std::string_view::npos;
}

bool is_whole_word(std::string_view before, std::string_view after, const WordRules& rules) {
  const bool joined_left =
      !before.empty() && continues_word(last_character(before).code, rules.ascii, rules.extra_left);
  const bool joined_right =
      !after.empty() && continues_word(first_character(after).code, rules.ascii, rules.extra_right);
  return !joined_left && !joined_right;
}

bool is_whole_line(std::string_view before, std::string_view after, const LineRules& rules) {
  const auto opens_with_line_end = [&](std::string_view rest) {
    return rest.empty() || rest.front() == rules.terminator;
  };
  const bool at_start = before.empty() || before.back() == rules.terminator ||
                        (rules.ignore_byte_order_mark && before == "\xEF\xBB\xBF");
  const bool at_end =
      opens_with_line_end(after) || (rules.ignore_carriage_return && after.front() == '\r' &&
                                     opens_with_line_end(after.substr(1)));
  return at_start && at_end;
}

// Code units in UTF-8, or a byte that is no character for each that cannot continue a word or a
// line.
std::string narrowed(std::string_view units) {
  std::string utf8;
  for (; units.size() >= 2; units.remove_prefix(2)) {
    const int32_t unit = uint8_t(units[0]) + 256 * uint8_t(units[1]);
    utf8 += unit < 0x800 || unit == 0xFEFF ? to_utf8(unit) : "\xFF";
  }
  return utf8 + (units.empty() ? "" : "\xFF");
}

bool passes_checks(std::string_view text, const Occurrence& found, const ScanOptions& options) {
  const Match& match = found.match;
  const std::string_view matched = text.substr(match.start, match.end - match.start);
  if (options.within_lines && matched.find(options.lines.terminator) < matched.size()) return false;
  std::string_view before = text.substr(0, match.start);
  std::string_view after = text.substr(match.end);
  std::string narrow_before;
  std::string narrow_after;
  if (found.is_wide) {
    const size_t kept = std::min<size_t>(before.size() / 2 * 2, 4);
    before = narrow_before =
        (kept < before.size() ? "\xFF" : "") + narrowed(before.substr(before.size() - kept));
    after = narrow_after = narrowed(after.substr(0, 6));
  }
  if (options.boundary == Boundary::word) return is_whole_word(before, after, options.words);
  if (options.boundary == Boundary::line) return is_whole_line(before, after, options.lines);
  return true;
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

PatternList to_list(const Patterns& patterns, const std::vector<LetterCase>& cases) {
  PatternList list;
  for (const std::string& pattern : patterns) {
    list.add(pattern, {}, cases.empty() ? LetterCase::as_set : cases[list.size()]);
  }
  return list;
}

NaiveMatcher::NaiveMatcher(const Patterns& patterns, CaseFolding folding, const Rules& rules,
                           const std::vector<LetterCase>& cases)
    : folding_(folding), nodes_(1) {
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
