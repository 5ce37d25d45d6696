#include "support/naive_normalizer.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "support/characters.hpp"

namespace manymatch::test {
namespace {

std::string mapped(std::string_view valid, int options) {
  uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const uint8_t*>(valid.data()), std::ssize(valid),
                                 &bytes, static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));
  const std::unique_ptr<uint8_t, void (*)(void*)> owner(bytes, std::free);
  return {bytes, bytes + size};
}

std::string with_each_character(std::string_view valid, const auto& replacement_for) {
  std::string result;
  for (; !valid.empty(); valid.remove_prefix(first_character(valid).length)) {
    result += replacement_for(first_character(valid).code);
  }
  return result;
}

bool has_category(int32_t code, std::string_view opening) {
  return std::string_view(utf8proc_category_string(code)).starts_with(opening);
}

// Diacritics belong to no script, or to one that can be written without them.
bool is_diacritic(int32_t code) {
  static const std::set<int32_t> scripts =
      code_points_in("Scripts.txt", {"Inherited", "Cyrillic", "Hebrew", "Arabic", "Syriac"});
  const bool is_vedic_or_eastern = (code >= 0x951 && code <= 0x954) ||
                                   (code >= 0x1CD0 && code <= 0x1CFF) ||
                                   (code >= 0x3000 && code < 0xFB00) || code > 0xFFFF;
  return has_category(code, "Mn") && scripts.contains(code) && !is_vedic_or_eastern;
}

std::string replacing(std::string_view valid, std::u32string_view from, std::string_view to) {
  return with_each_character(valid, [&](int32_t code) {
    return to_utf8(from.find(code) < from.size() ? to[from.find(code)] : code);
  });
}

std::string without(std::string_view valid, bool (*is_dropped)(int32_t)) {
  return with_each_character(valid,
                             [&](int32_t code) { return is_dropped(code) ? "" : to_utf8(code); });
}

// All but the joining of spaces.
std::string apply_steps(std::string_view valid, Normalization steps, CaseFolding folding) {
  const int compatibility = steps.nfkc ? UTF8PROC_COMPAT : 0;
  const bool is_canonical = steps.nfkc || steps.accents || steps.typography;
  std::string text = without(valid, is_invisible);
  if (is_canonical) text = mapped(text, UTF8PROC_DECOMPOSE | compatibility);
  if (steps.accents) text = replacing(without(text, is_diacritic), U"đĐħĦłŁøØŧŦ", "dDhHlLoOtT");
  if (folding == CaseFolding::unicode && steps.nfkc) {
    text = mapped(text, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  } else if (folding != CaseFolding::none) {
    text = with_each_character(text, [&](int32_t code) {
      return to_utf8(folding == CaseFolding::unicode || code < 0x80 ? simple_fold(code) : code);
    });
  }
  if (is_canonical) text = mapped(text, UTF8PROC_COMPOSE);
  if (steps.typography) {
    text = replacing(text, U"\u02BC\u2018\u2019\u201A\u201B", "'''''");
    text = replacing(text, U"\u201C\u201D\u201E\u201F", "\"\"\"\"");
    text = replacing(text, U"\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-------");
  }
  return with_each_character(text, [&](int32_t code) {
    if (steps.punctuation && has_category(code, "P")) return std::string();
    return to_utf8(steps.joins_spaces() && is_white_space(code) ? ' ' : code);
  });
}

bool continues_cluster(int32_t before, int32_t code, Normalization steps) {
  if (before < 0 || code < 0x80 || has_category(before, "Cc")) return false;
  const int options = UTF8PROC_DECOMPOSE | (steps.nfkc ? UTF8PROC_COMPAT : 0);
  const int32_t left = last_character(mapped(to_utf8(before), options)).code;
  const int32_t right = first_character(mapped(to_utf8(code), options)).code;
  const auto is_vowel = [](int32_t jamo) { return jamo >= 0x1161 && jamo <= 0x1175; };
  return has_category(right, "M") || (left >= 0x1100 && left <= 0x1112 && is_vowel(right)) ||
         (is_vowel(left) && right >= 0x11A8 && right <= 0x11C2);
}

// Calls visit(form, start, end) on each cluster.
void for_each_form(std::string_view text, Normalization steps, CaseFolding folding,
                   const auto& visit) {
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    Character last = first_character(text.substr(start));
    for (end = start + last.length; end < text.size(); end += last.length) {
      const Character next = first_character(text.substr(end));
      if (!continues_cluster(last.code, next.code, steps)) break;
      last = next;
    }
    const std::string_view cluster = text.substr(start, end - start);
    visit(last.code < 0 ? std::string(cluster) : apply_steps(cluster, steps, folding), start, end);
  }
}

}  // namespace

bool is_white_space(int32_t code) {
  constexpr std::u32string_view others =
      U"\t\n\v\f\r \u0085\u00A0\u1680\u2028\u2029\u202F\u205F\u3000";
  return (code >= 0x2000 && code <= 0x200A) || others.find(code) != std::u32string_view::npos;
}

bool is_invisible(int32_t code) {
  static const std::set<int32_t> listed =
      code_points_in("DerivedCoreProperties.txt", {"Default_Ignorable_Code_Point"});
  return listed.contains(code) && !has_category(code, "Cn");
}

std::string canonical_spelling(std::string_view text, bool composed) {
  size_t valid = 0;
  while (valid < text.size() && first_character(text.substr(valid)).code >= 0) {
    valid += first_character(text.substr(valid)).length;
  }
  const std::string head =
      mapped(text.substr(0, valid), composed ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE);
  return valid == text.size()
             ? head
             : head + text[valid] + canonical_spelling(text.substr(valid + 1), composed);
}

std::string normalize_pattern(std::string_view pattern, Normalization steps, CaseFolding folding) {
  std::string normal;
  for_each_form(pattern, steps, folding, [&](const std::string& form, size_t, size_t) {
    for (const char byte : form) {
      if (!steps.joins_spaces() || byte != ' ' || !normal.ends_with(' ')) normal += byte;
    }
  });
  if (steps.spaces && normal.starts_with(' ')) normal.erase(0, 1);
  if (steps.spaces && normal.ends_with(' ')) normal.pop_back();
  return normal;
}

NaiveNormalText::NaiveNormalText(std::string_view text, Normalization steps, CaseFolding folding) {
  for_each_form(text, steps, folding, [&](const std::string& form, size_t start, size_t end) {
    const size_t first = steps.joins_spaces() ? form.find_first_not_of(' ') : 0;
    for (size_t at = 0; at < form.size(); ++at) {
      if (steps.joins_spaces() && form[at] == ' ' && normal_.ends_with(' ')) continue;
      normal_ += form[at];
      starts_.push_back(at == first ? start : nowhere);
      ends_.push_back(at + 1 == form.size() ? end : nowhere);
    }
  });
}

std::vector<Match> NaiveNormalText::occurrences(std::string_view normal_pattern,
                                                uint32_t index) const {
  std::vector<Match> found;
  for (size_t at = 0; (at = normal_.find(normal_pattern, at)) != std::string::npos; ++at) {
    const size_t start = starts_[at];
    const size_t end = ends_[at + normal_pattern.size() - 1];
    if (start != nowhere && end != nowhere &&
        end - start <= normal_pattern.size() + max_normalized_excess) {
      found.push_back({start, end, index});
    }
  }
  return found;
}

}  // namespace manymatch::test
