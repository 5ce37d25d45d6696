#include "support/naive_rules.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <set>

#include "support/characters.hpp"
#include "support/naive_indicators.hpp"
#include "support/naive_matcher.hpp"
#include "support/naive_mismatches.hpp"
#include "support/naive_normalizer.hpp"

namespace manymatch::test {
namespace {

constexpr std::string_view hex_alphabet = "0123456789abcdef";

std::string translated(std::string text, std::string_view from, std::string_view to) {
  for (char& letter : text) {
    if (const size_t place = from.find(letter); place < from.size()) letter = to[place];
  }
  return text;
}

std::string bytes_from(std::string_view hex) {
  std::string bytes;
  for (size_t at = 0; at < hex.size(); at += 2) {
    bytes += static_cast<char>(hex_alphabet.find(hex[at]) * 16 + hex_alphabet.find(hex[at + 1]));
  }
  return bytes;
}

int32_t fold_as(CaseFolding folding, int32_t code) {
  if (folding == CaseFolding::none || (folding == CaseFolding::ascii && code >= 0x80)) return code;
  return (simple_fold(code) < 0x80) == (code < 0x80) ? simple_fold(code) : code;
}

bool opens_with_signature(std::string_view text, std::string_view hex, CaseFolding folding) {
  if (2 * text.size() < hex.size()) return false;
  for (size_t at = 0; at < hex.size() / 2; ++at) {
    const auto byte = static_cast<uint8_t>(text[at]);
    const std::string_view pair = hex.substr(2 * at, 2);
    const bool agrees =
        pair.find('?') == std::string_view::npos
            ? fold_as(folding, byte) == fold_as(folding, static_cast<uint8_t>(bytes_from(pair)[0]))
            : (pair[0] == '?' || pair[0] == hex_alphabet[byte / 16]) &&
                  (pair[1] == '?' || pair[1] == hex_alphabet[byte % 16]);
    if (!agrees) return false;
  }
  return true;
}

// Removes the first character of UTF-16LE, which has at least one unit, and returns it.
int32_t take_wide_character(std::string_view& text) {
  const auto unit = [&](size_t at) {
    return uint8_t(text[2 * at]) + 256 * uint8_t(text[2 * at + 1]);
  };
  const bool is_pair = text.size() >= 4 && unit(0) / 0x400 == 0x36 && unit(1) / 0x400 == 0x37;
  const int32_t code = is_pair ? 0x10000 + unit(0) % 0x400 * 0x400 + unit(1) % 0x400 : unit(0);
  text.remove_prefix(is_pair ? 4 : 2);
  return code;
}

bool opens_with_wide(std::string_view text, std::string_view wide, CaseFolding folding) {
  if (text.size() < wide.size()) return false;
  for (text = text.substr(0, wide.size()); !wide.empty();) {
    if (fold_as(folding, take_wide_character(text)) !=
        fold_as(folding, take_wide_character(wide))) {
      return false;
    }
  }
  return true;
}

std::vector<Match> narrow_matches(std::string_view text, const std::string& spelling, bool is_hex,
                                  CaseFolding folding) {
  if (!is_hex || spelling.find('?') == std::string::npos) {
    return NaiveMatcher({is_hex ? bytes_from(spelling) : spelling}, folding).find_all(text);
  }
  std::vector<Match> found;
  for (size_t at = 0; at < text.size(); ++at) {
    if (opens_with_signature(text.substr(at), spelling, std::min(folding, CaseFolding::ascii))) {
      found.push_back({at, at + spelling.size() / 2, 0});
    }
  }
  return found;
}

std::vector<Match> wide_matches(std::string_view text, const std::string& spelling, bool is_hex,
                                CaseFolding folding) {
  if (is_hex) {
    std::string widened;
    for (size_t at = 0; at < spelling.size(); at += 2) widened += spelling.substr(at, 2) + "00";
    return narrow_matches(text, widened, true, std::min(folding, CaseFolding::ascii));
  }
  const std::string wide = to_utf16le(spelling);
  std::vector<Match> found;
  for (size_t at = 0; at < text.size(); ++at) {
    if (opens_with_wide(text.substr(at), wide, folding)) found.push_back({at, at + wide.size(), 0});
  }
  return found;
}

std::string replaced_all(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// `numbered` has the ASCII characters that are written by number without need, and a '*' if those
// outside ASCII are.
std::string in_json(std::string_view text, std::string_view numbered, bool in_capitals = false) {
  static const std::map<int32_t, std::string> named{{'"', "\\\""}, {'\\', "\\\\"}, {'\b', "\\b"},
                                                    {'\f', "\\f"}, {'\n', "\\n"},  {'\r', "\\r"},
                                                    {'\t', "\\t"}};
  std::string json;
  for (; !text.empty(); text.remove_prefix(first_character(text).length)) {
    const auto [code, length] = first_character(text);
    const bool is_chosen =
        code > 0 && code != '*' && numbered.find(code < 0x80 ? char(code) : '*') < numbered.size();
    if (!is_chosen && (code < 0 || code >= ' ' || named.contains(code))) {
      json += named.contains(code) ? named.at(code) : text.substr(0, length);
      continue;
    }
    const std::string wide = to_utf16le(text.substr(0, length));
    for (size_t at = 0; at < wide.size(); at += 2) {
      std::array<char, 8> unit{};
      std::snprintf(unit.data(), unit.size(), in_capitals ? "\\u%02X%02X" : "\\u%02x%02x",
                    uint8_t(wide[at + 1]), uint8_t(wide[at]));
      json += unit.data();
    }
  }
  return json;
}

std::set<std::string> spellings_of(const std::string& text, const Rules& rules) {
  std::set<std::string> all{text};
  if (rules.kmers != 0 || rules.both_strands)
    all.insert({translated(text, "Uu", "Tt"), translated(text, "Tt", "Uu")});
  if (rules.canonical)
    all.insert({canonical_spelling(text, true), canonical_spelling(text, false)});
  if (!rules.escapes) return all;
  for (const std::string& each : std::set(all)) {
    if (rules.normalize.typography) all.insert(replaced_all(each, "'", "\u2019"));
  }
  for (const std::string& each : std::set(all)) {
    all.insert({replaced_all(each, "\"", "\"\""), in_json(each, ""), in_json(each, "*"),
                in_json(each, "*", true), replaced_all(in_json(each, ""), "/", "\\/"),
                replaced_all(in_json(each, "*"), "/", "\\/"), in_json(each, "<>&"),
                in_json(each, "<>&='"), in_json(each, "*<>&'+`\"", true)});
  }
  return all;
}

// Those of the steps that leave something of the entry, and leave its ends alone.
Normalization steps_for(const std::string& entry, Normalization steps, CaseFolding folding) {
  if (const std::string form = normalize_pattern(entry, steps, folding);
      form.empty() || form.front() == ' ' || form.back() == ' ') {
    steps.typography = false;
  }
  return normalize_pattern(entry, steps, folding).empty() ? Normalization() : steps;
}

std::string after(Normalization steps, const std::string& text, CaseFolding folding) {
  return steps.any() ? normalize_pattern(text, steps, folding) : text;
}

}  // namespace

std::string to_utf16le(std::string_view utf8) {
  std::string wide;
  const auto add = [&](int32_t unit) { wide += {char(unit % 256), char(unit / 256)}; };
  for (; !utf8.empty(); utf8.remove_prefix(first_character(utf8).length)) {
    const int32_t code = std::abs(first_character(utf8).code);
    if (code >= 0x10000) add(0xD800 + (code - 0x10000) / 0x400);
    add(code >= 0x10000 ? 0xDC00 + code % 0x400 : code);
  }
  return wide;
}

NaiveRules::NaiveRules(const std::vector<std::string>& entries, CaseFolding set_folding,
                       const Rules& rules, const std::vector<LetterCase>& cases)
    : rules_(rules) {
  for (size_t entry = 0; entry < entries.size(); ++entry) {
    const CaseFolding least = rules.both_strands ? CaseFolding::ascii : CaseFolding::none;
    const std::array foldings{std::max(set_folding, least), CaseFolding::ascii, CaseFolding::none};
    const CaseFolding folding = foldings.at(cases.empty() ? 0 : size_t(cases[entry]));
    const std::string& text = entries[entry];
    if (rules.hex) {
      const std::string digits = translated(replaced_all(text, " ", ""), "ABCDEF", "abcdef");
      patterns_.push_back({digits, entry, folding, {digits}});
    } else if (rules.ngrams != 0) {
      add_ngrams(text, entry, folding);
    } else if (rules.kmers != 0) {
      add_kmers(text, entry);
    } else {
      add_strands(text, entry, folding);
    }
  }
}

void NaiveRules::add_text(const std::string& text, size_t entry, CaseFolding folding,
                          Normalization steps) {
  Pattern& pattern = patterns_.emplace_back(Pattern{text, entry, folding, {}, steps});
  for (const std::string& spelling : spellings_of(text, rules_)) {
    const bool is_normal = rules_.ngrams != 0 && spelling == text;
    pattern.spellings.push_back(is_normal ? text : after(steps, spelling, folding));
  }
}

void NaiveRules::add_strands(const std::string& bases, size_t entry, CaseFolding folding) {
  add_text(bases, entry, folding, steps_for(bases, rules_.normalize, folding));
  if (!rules_.both_strands) return;
  const std::string mate = translated({bases.rbegin(), bases.rend()}, "ACGTURYKMBDHVacgturykmbdhv",
                                      "TGCAAYRMKVHDBtgcaayrmkvhdb");
  add_text(mate, entry, folding, rules_.normalize);
}

void NaiveRules::add_ngrams(const std::string& entry_text, size_t entry, CaseFolding folding) {
  Normalization steps = rules_.normalize;
  steps.spaces = steps.spaces || steps.typography;
  if (normalize_pattern(entry_text, steps, folding).empty()) steps = rules_.normalize;
  steps = steps_for(entry_text, steps, folding);
  const std::string text = after(steps, entry_text, folding);
  std::vector<size_t> starts;
  std::vector<size_t> ends;
  for (size_t at = 0; at < text.size();) {
    const Character character = first_character(std::string_view(text).substr(at));
    if (!is_white_space(character.code)) {
      if (ends.empty() || ends.back() != at ||
          is_unspaced_word_edge(text.substr(0, at), text.substr(at))) {
        starts.push_back(at);
        ends.emplace_back();
      }
      ends.back() = at + character.length;
    }
    at += character.length;
  }
  if (starts.size() < rules_.ngrams) add_text(text, entry, folding, steps);
  for (size_t last = rules_.ngrams - 1; last < starts.size(); ++last) {
    const size_t start = starts[last + 1 - rules_.ngrams];
    add_text(text.substr(start, ends[last] - start), entry, folding, steps);
  }
}

void NaiveRules::add_kmers(const std::string& bases, size_t entry) {
  for (size_t at = 0; at == 0 || at + rules_.kmers <= bases.size(); ++at) {
    const std::string kmer = bases.substr(at, rules_.kmers);
    if (kmer.size() == rules_.kmers && kmer.find_first_of("Nn") != std::string::npos) continue;
    add_strands(kmer, entry, CaseFolding::ascii);
  }
}

std::vector<Occurrence> NaiveRules::occurrences(std::string_view text) const {
  std::vector<Occurrence> found;
  if (rules_.indicators) {
    std::vector<std::string> entries;
    for (const Pattern& pattern : patterns_) entries.push_back(pattern.shown);
    for (const Match& match : indicator_occurrences(entries, text)) found.push_back({match});
    return found;
  }
  std::map<std::pair<CaseFolding, bool /*typography*/>, NaiveNormalText> normal_texts;
  for (uint32_t index = 0; index < patterns_.size(); ++index) {
    const CaseFolding folding = patterns_[index].folding;
    if (const std::string& shown = patterns_[index].shown; rules_.mismatches > 0 || rules_.iupac) {
      for (size_t start = 0, end = shown.size(); end <= text.size(); ++start, ++end) {
        if (naive_distance(shown, text.substr(start), folding, rules_) > rules_.mismatches)
          continue;
        found.push_back({.match = {start, end, index},
                         .ends_with_stray_return = text[end - 1] == '\r' && shown.back() != '\r'});
      }
      continue;
    }
    const auto add = [&](const std::vector<Match>& matches, bool is_wide) {
      for (const Match& match : matches)
        found.push_back(
            {{match.start, match.end, index}, is_wide, rules_.ngrams != 0, patterns_[index].steps});
    };
    for (const std::string& spelling : patterns_[index].spellings) {
      if (const Normalization steps = patterns_[index].steps; steps.any()) {
        const auto normal =
            normal_texts.try_emplace({folding, steps.typography}, text, steps, folding).first;
        add(normal->second.occurrences(spelling, index), false);
      } else {
        add(narrow_matches(text, spelling, rules_.hex, folding), false);
      }
      if (rules_.wide) add(wide_matches(text, spelling, rules_.hex, folding), true);
    }
  }
  return found;
}

}  // namespace manymatch::test
