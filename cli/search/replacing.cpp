#include "search/replacing.hpp"

#include "bytes.hpp"
#include "input/cutter.hpp"
#include "utf8.hpp"

namespace manymatch::cli {
namespace {

// A longer line is printed in parts, each free of doubt, so that memory stays bounded.
constexpr size_t longest_held_line = size_t{16} << 20;

}  // namespace

void check_can_replace(const Settings& settings, const Patterns& patterns) {
  if (settings.report == Report::replace && patterns.index().size() == 0) {
    throw Failure("the list has no entries, so nothing would be replaced");
  }
}

std::string_view replacement_for(const Run& run, uint32_t pattern) {
  if (run.settings.replacement) return *run.settings.replacement;
  const std::string_view label = run.patterns.label(pattern);
  if (!label.empty()) return label;
  throw Failure("entry " + std::to_string(run.patterns.number(pattern)) +
                " of the list matches, but has no label to replace it with");
}

Rewriter make_rewriter(const Run& run) {
  return {run.patterns.index(), [&run](uint32_t pattern, std::string_view /*matched*/) {
            return replacement_for(run, pattern);
          }};
}

std::optional<Doubt> first_doubt(const Run& run, std::string_view text, size_t begin, size_t end) {
  if (run.patterns.wants_raw_text()) return std::nullopt;
  std::optional<Doubt> doubt;
  if (run.settings.binary_files != BinaryFiles::text && run.settings.terminator() != '\0') {
    if (const size_t nul = text.substr(0, end).find('\0', begin); nul != npos) {
      end = nul;
      doubt = {nul,
               "it is binary, and may hold matches that cannot be replaced; name its encoding with "
               "--input-encoding, or use -a"};
    }
  }
  if (run.patterns.is_ascii() || begin >= end) return doubt;
  size_t start = begin;
  while (start > 0 && begin - start + 1 < max_character_bytes && is_continuation(text[start]))
    --start;
  // A fault before `begin` is that of the piece before.
  const size_t invalid =
      start + valid_utf8_size(text.substr(start, end - start + max_character_bytes - 1));
  if (invalid >= end) return doubt;
  return Doubt{std::max(invalid, begin),
               "it is not UTF-8, so an entry that is not ASCII could be left in it; name its "
               "encoding with --input-encoding"};
}

void TextReplacer::add(std::span<const Match> matches, Rewriter::Piece piece) {
  rewriter_.add(matches, piece, held_);
  print_whole_lines();
}

void TextReplacer::settle(uint64_t offset, Rewriter::Piece piece, bool is_end) {
  is_end ? rewriter_.finish(offset, piece, held_) : rewriter_.settle(offset, piece, held_);
  print_whole_lines();
}

void TextReplacer::print_whole_lines() {
  const size_t whole = held_.size() > longest_held_line
                           ? held_.size()
                           : whole_lines(held_, examined_, run_.settings.terminator());
  run_.print_units(0, std::string_view(held_).substr(0, whole));
  examined_ = held_.erase(0, whole).size();
}

}  // namespace manymatch::cli
