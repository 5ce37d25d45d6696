#include "transforms/normal_form.hpp"

#include <algorithm>

#include "support/bytes.hpp"
#include "support/utf8.hpp"
#include "transforms/case_folding.hpp"

namespace manymatch {
namespace {

constexpr int by_canon = UTF8PROC_DECOMPOSE;
constexpr int by_compatibility = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT;

struct Decomposition {
  Decomposition(int32_t code_point, int options) {
    const auto size = utf8proc_decompose_char(code_point, room.data(), room.size(),
                                              static_cast<utf8proc_option_t>(options), nullptr);
    parts = std::span(room).first(size);
  }
  Decomposition(const Decomposition&) = delete;

  std::array<int32_t, 32> room;  // The longest, U+FDFA's, has 18.
  std::span<const int32_t> parts;
};

bool is_in_categories(int32_t code_point, utf8proc_category_t first, utf8proc_category_t last) {
  const utf8proc_category_t category = utf8proc_category(code_point);
  return category >= first && category <= last;
}

bool is_punctuation(int32_t code_point) {
  return is_in_categories(code_point, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO);
}

// A mark that writers may leave out. In Indic scripts, Thai and kana, marks spell the word.
bool is_accent(int32_t code_point) {
  constexpr std::array<std::pair<int32_t, int32_t>, 8> blocks{{
      {0x0300, 0x074A},  // Diacritics, and the points of Hebrew, Arabic and Syriac.
      {0x0898, 0x08FF},  // More of Arabic's.
      {0x1AB0, 0x1AFF},  // More diacritics, in three blocks.
      {0x1DC0, 0x1DFF},
      {0x20D0, 0x20FF},
      {0x2DE0, 0x2DFF},  // Cyrillic's.
      {0xFB1E, 0xFB1E},  // One more of Hebrew's.
      {0xFE20, 0xFE2F},  // Halves of marks that span two letters.
  }};
  return utf8proc_category(code_point) == UTF8PROC_CATEGORY_MN &&
         std::ranges::any_of(blocks, [&](const auto& block) {
           return code_point >= block.first && code_point <= block.second;
         });
}

// The character of `to` that stands where this one does in `from`, if it is there.
int32_t replaced(int32_t code_point, std::u32string_view from, std::string_view to) {
  const size_t place = from.find(code_point);
  return place < from.size() ? to[place] : code_point;
}

// Unicode gives these letters no decomposition.
int32_t without_stroke(int32_t code_point) {
  return replaced(code_point, U"ĐđĦħŁłØøŦŧ", "DdHhLlOoTt");
}

// The quotes, hyphens, dashes and minus sign that word processors put in.
int32_t as_typed(int32_t code_point) {
  if ((code_point >= 0x2010 && code_point <= 0x2015) || code_point == 0x2212) return '-';
  return replaced(code_point, U"\u02BC‘’‚‛“”„‟", "'''''\"\"\"\"");
}

bool is_hangul_initial(int32_t code_point) { return code_point >= 0x1100 && code_point <= 0x1112; }
bool is_hangul_vowel(int32_t code_point) { return code_point >= 0x1161 && code_point <= 0x1175; }
bool is_hangul_final(int32_t code_point) { return code_point >= 0x11A8 && code_point <= 0x11C2; }

int combining_class(int32_t code_point) {
  return utf8proc_get_property(code_point)->combining_class;
}

// utf8proc's own ordering takes quadratic time on a long run of marks.
void order_marks(std::vector<int32_t>& characters) {
  for (auto first = characters.begin(); first != characters.end();) {
    const auto last = std::ranges::find(first + 1, characters.end(), 0, combining_class);
    if (!std::ranges::is_sorted(first, last, {}, combining_class)) {
      std::ranges::stable_sort(first, last, {}, combining_class);
    }
    first = last;
  }
}

void decompose(std::vector<int32_t>& characters, int options, std::vector<int32_t>& scratch) {
  scratch.clear();
  for (const int32_t character : characters) {
    const Decomposition decomposition(character, options);
    std::ranges::copy(decomposition.parts, std::back_inserter(scratch));
  }
  characters.swap(scratch);
  order_marks(characters);
}

void compose(std::vector<int32_t>& characters) {
  constexpr auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE);
  characters.resize(utf8proc_normalize_utf32(characters.data(), std::ssize(characters), options));
}

// Decodes the text up to its end or its first invalid byte, and removes that much from it.
void take_characters(std::string_view& text, std::vector<int32_t>& characters) {
  for (characters.clear(); !text.empty();) {
    const auto [code_point, size] = character_at(bytes_of(text), bytes_of(text) + text.size());
    if (code_point == Character::invalid) return;
    characters.push_back(code_point);
    text.remove_prefix(size);
  }
}

void append_encoded(int32_t character, std::string& text) {
  std::ranges::copy(encode(character).span(), std::back_inserter(text));
}

std::string canonical_form(std::string_view text, bool composes) {
  std::string form;
  std::vector<int32_t> characters;
  std::vector<int32_t> scratch;
  while (!text.empty()) {
    take_characters(text, characters);
    decompose(characters, by_canon, scratch);
    if (composes) compose(characters);
    for (const int32_t character : characters) append_encoded(character, form);
    if (text.empty()) break;
    form += text.front();
    text.remove_prefix(1);
  }
  return form;
}

}  // namespace

std::string composed(std::string_view text) { return canonical_form(text, true); }
std::string decomposed(std::string_view text) { return canonical_form(text, false); }

bool is_ignorable(int32_t code_point) { return utf8proc_get_property(code_point)->ignorable != 0; }

bool is_white_space(int32_t code_point) {
  if (code_point < 0x80) return code_point == ' ' || (code_point >= '\t' && code_point <= '\r');
  return code_point == 0x85 ||
         is_in_categories(code_point, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

Normalizer make_normalizer(Normalization steps, CaseFolding folding) {
  steps.spaces = steps.joins_spaces();
  Normalizer normalizer{steps, folding != CaseFolding::none, folding == CaseFolding::unicode};
  for (int byte = 0; byte < 0x80; ++byte) {
    const uint8_t row = 1 << byte / 16;
    if (steps.spaces && is_white_space(byte)) normalizer.spaces[byte % 16] |= row;
    if (steps.punctuation && is_punctuation(byte)) normalizer.dropped[byte % 16] |= row;
  }
  return normalizer;
}

bool Normalizer::drops_non_ascii(int32_t code_point) const {
  if (code_point == Character::invalid) return false;
  if (is_ignorable(code_point)) return true;
  const Decomposition decomposition(code_point, steps.nfkc ? by_compatibility : by_canon);
  return std::ranges::all_of(decomposition.parts, [&](int32_t part) {
    return (steps.accents && is_accent(part)) || (steps.spaces && is_white_space(part)) ||
           (steps.punctuation && is_punctuation(steps.typography ? as_typed(part) : part));
  });
}

Affinity affinity_of(int32_t code_point, Normalization steps) {
  // A line's end takes no marks, so that lines can be searched apart.
  if (code_point == Character::invalid || utf8proc_category(code_point) == UTF8PROC_CATEGORY_CC) {
    return {};
  }
  const Decomposition decomposition(code_point, steps.nfkc ? by_compatibility : by_canon);
  const int32_t first = decomposition.parts.front();
  const int32_t last = decomposition.parts.back();
  Affinity affinity{.takes = Affinity::mark};
  if (is_mark(first)) affinity.is = Affinity::mark;
  if (is_hangul_vowel(first)) affinity.is = Affinity::hangul_vowel;
  if (is_hangul_final(first)) affinity.is = Affinity::hangul_final;
  if (is_hangul_initial(last)) affinity.takes |= Affinity::hangul_vowel;
  if (is_hangul_vowel(last)) affinity.takes |= Affinity::hangul_final;
  return affinity;
}

std::string_view ClusterFormer::form(std::string_view cluster, const Normalizer& normalizer) {
  const Normalization steps = normalizer.steps;
  const bool decomposes = steps.nfkc || steps.accents || steps.typography;
  const auto replace_each = [&](int32_t (*replacement)(int32_t)) {
    std::ranges::transform(characters_, characters_.begin(), replacement);
  };
  take_characters(cluster, characters_);
  std::erase_if(characters_, is_ignorable);
  // Case is folded between decomposing and composing, as a letter may compose in one case only.
  if (decomposes) decompose(characters_, steps.nfkc ? by_compatibility : by_canon, scratch_);
  if (steps.accents) {
    std::erase_if(characters_, is_accent);
    replace_each(without_stroke);
  }
  if (normalizer.folds_unicode && steps.nfkc) {
    decompose(characters_, by_compatibility | UTF8PROC_CASEFOLD, scratch_);
  } else if (normalizer.folds_unicode) {
    replace_each(fold_code_point);
  } else if (normalizer.folds_ascii) {
    replace_each([](int32_t each) -> int32_t { return each < 0x80 ? ascii_lower(each) : each; });
  }
  if (decomposes) compose(characters_);
  if (steps.typography) replace_each(as_typed);

  form_.clear();
  for (const int32_t character : characters_) {
    if (steps.punctuation && is_punctuation(character)) continue;
    if (!steps.spaces || !is_white_space(character)) {
      append_encoded(character, form_);
    } else if (!form_.ends_with(' ')) {
      form_ += ' ';
    }
  }
  return form_;
}

}  // namespace manymatch
