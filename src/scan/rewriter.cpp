#include "manymatch/rewriter.hpp"

#include "index/compiled_set.hpp"
#include "transforms/utf16.hpp"

namespace manymatch {
namespace {

std::string_view part_of(Rewriter::Piece piece, uint64_t begin, uint64_t end) {
  return piece.bytes.substr(begin - piece.origin, end - begin);
}

}  // namespace

Rewriter::Rewriter(Index index, Replacement replacement)
    : index_(std::move(index)), replacement_(std::move(replacement)) {}

void Rewriter::add(std::span<const Match> matches, Piece piece, std::string& out) {
  for (const Match& match : matches) {
    if (pending_ && match.start > covered_) write_pending(piece, out);
    if (match.end <= (pending_ ? pending_->end : covered_)) continue;
    if (!pending_ && match.start >= covered_) {
      copy_up_to(match.start, piece, out);
      continues_span_ = false;
    }
    pending_ = match;
    pending_bytes_.clear();
  }
  if (pending_ && pending_bytes_.empty()) {
    pending_bytes_ = part_of(piece, pending_->start, pending_->end);
  }
}

void Rewriter::settle(uint64_t offset, Piece piece, std::string& out) {
  if (pending_ && offset > covered_) write_pending(piece, out);
  copy_up_to(offset, piece, out);
}

void Rewriter::finish(uint64_t offset, Piece piece, std::string& out) {
  if (pending_) write_pending(piece, out);
  copy_up_to(offset, piece, out);
  covered_ = 0;
}

void Rewriter::write_pending(Piece piece, std::string& out) {
  const auto [start, end, pattern] = std::exchange(pending_, std::nullopt).value();
  const std::string_view matched =
      pending_bytes_.empty() ? part_of(piece, start, end) : pending_bytes_;
  std::string_view replacement = replacement_(pattern, matched);
  std::string widened;
  if (is_wide(pattern, matched)) replacement = widened = to_utf16(replacement);
  if (!continues_span_ || replacement != last_written_) out += last_written_ = replacement;
  continues_span_ = true;
  covered_ = end;
}

void Rewriter::copy_up_to(uint64_t offset, Piece piece, std::string& out) {
  if (offset > covered_) out += part_of(piece, std::exchange(covered_, offset), offset);
}

// A match does not say which of its pattern's spellings it is.
bool Rewriter::is_wide(uint32_t pattern, std::string_view matched) const {
  const SetSource& source = index_.compiled().source;
  if (!source.rules.wide) return false;
  const std::string_view shown = index_.pattern(pattern);
  const auto zeros_in = [](std::string_view bytes) { return std::ranges::count(bytes, '\0'); };
  if (source.rules.hex) return 2 * matched.size() > shown.size() - std::ranges::count(shown, ' ');
  if (zeros_in(matched) > zeros_in(shown)) return true;
  const std::string wide = to_utf16(shown);
  return matched.size() == wide.size() &&
         equals_folded_utf16(bytes_of(matched), wide, CaseFolding::unicode);
}

}  // namespace manymatch
