#include "lists/list_notices.hpp"

#include <cstdlib>

#include "bytes.hpp"
#include "utf8.hpp"

namespace manymatch::readers {
namespace {

// Joiners, variation selectors and tags are left out: they spell Persian words, and emoji.
bool is_hidden_by_chance(int32_t code_point) {
  const bool spells = code_point == 0x200C || code_point == 0x200D ||
                      (code_point >= 0xFE00 && code_point <= 0xFE0F) || code_point >= 0xE0000;
  constexpr int32_t ideographic_space = 0x3000;
  return code_point >= 0x80 && code_point != ideographic_space && !spells &&
         is_invisible(code_point);
}

// A combining mark, or a vowel or final consonant of Hangul.
bool may_compose(int32_t code_point) {
  return (code_point >= 0x300 && utf8proc_get_property(code_point)->combining_class > 0) ||
         (code_point >= 0x1160 && code_point < 0x1200);
}

bool is_decomposed(std::string_view text) {
  uint8_t* composed = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(bytes_of(text), std::ssize(text), &composed,
                                             utf8proc_option_t(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  std::free(composed);
  return size > 0 && size < std::ssize(text);
}

}  // namespace

void ListNotices::check_text(std::string_view text) {
  has_nul_ = has_nul_ || holds(text, '\0');
  is_piece_ascii_ = is_ascii(text);
  // grep's users may well search text of another encoding with a list of the same.
  const bool expects_utf8 = is_trimmed_ || rules_ != Rules{};
  if (expects_utf8 && !is_piece_ascii_ && is_utf8_) is_utf8_ = valid_utf8_size(text) == text.size();
}

void ListNotices::check_entry(std::string_view entry, std::string_view label) {
  tabbed_labels_ += holds(label, '\t');
  if (rules_.hex || rules_.indicators) return;
  commented_ += entry.starts_with("# ");
  quoted_ += entry.starts_with('"') && entry.ends_with('"') && label.starts_with('"');
  if (rules_.normalize.spaces || rules_.ngrams > 0) return;
  if (trimmed(entry).size() < entry.size() && !entry.ends_with("\uFE0F")) {
    ++spaced_;
  } else if (!is_piece_ascii_ && !rules_.normalize.any()) {
    check_spelling(entry);
  }
}

void ListNotices::check_spelling(std::string_view entry) {
  bool has_hidden = false;
  bool has_mark = false;
  for (std::string_view rest = entry; !rest.empty();) {
    const Utf8Character character = first_character(rest);
    has_hidden = has_hidden || is_hidden_by_chance(character.code_point);
    has_mark = has_mark || may_compose(character.code_point);
    rest.remove_prefix(character.bytes.size());
  }
  with_hidden_characters_ += has_hidden;
  decomposed_ += has_mark && !is_trimmed_ && !rules_.canonical && is_decomposed(entry);
}

void ListNotices::check_kmers(std::string_view bases) {
  if (rules_.kmers == 0 || bases.size() < rules_.kmers) return;
  size_t known = 0;
  for (const char base : bases) {
    known = base == 'N' || base == 'n' ? 0 : known + 1;
    if (known == rules_.kmers) return;
  }
  ++without_kmers_;
}

void ListNotices::give(Notices& notices) const {
  if (has_nul_) {
    return notices.add("[list holds|lists hold] NULs, as UTF-16 does; name it with --encoding");
  }
  notices.add("[list is|lists are] not UTF-8; name the encoding with --encoding", !is_utf8_);
  notices.add(
      "[entry has|entries have] white space or an invisible character at an end, which is part of "
      "the pattern; --trim drops it",
      spaced_);
  notices.add(
      "[entry holds|entries hold] a no-break or invisible character; --trim drops those at the "
      "ends, and --normalize typography ignores all",
      with_hidden_characters_);
  notices.add(
      "[entry has|entries have] a letter and its accent apart, as macOS writes names; --trim "
      "matches both forms",
      decomposed_);
  notices.add("[entry has|entries have] an N in every k-mer, and so none to seek; lower --kmers",
              without_kmers_);
  notices.add("[entry opens|entries open] with '# ', and only --trim makes that a comment",
              commented_);
  notices.add(
      "[entry is|entries are] in quotes, which are part of the pattern; use --list-column 1 "
      "--label-column 2",
      quoted_);
  notices.add(
      "[label holds|labels hold] a tab, and so further columns; use --list-column 1 "
      "--label-column 2",
      tabbed_labels_);
}

}  // namespace manymatch::readers
