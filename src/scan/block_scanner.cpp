#include "scan/block_scanner.hpp"

#include "scan/word_start_sieve.hpp"

namespace manymatch {

void BlockScanner::open(size_t block) {
  const Range owned = scan_.blocks[block];
  view_ = scan_.source.view(scan_.seen_from(owned), workspace_->text_copy);
  const uint64_t before = owned.begin - view_.origin;

  FoldedText& folded = workspace_->folded;
  if (scan_.set.source.case_folding == CaseFolding::unicode) {
    folded.assign_folded(view_, scan_.source);
  } else {
    folded.assign(view_);
  }
  block_ = {folded.text(), folded.size(), folded.folded_offset(before),
            folded.folded_offset(before + owned.size()), scan_.target};
  workspace_->hits.reset();
}

uint64_t BlockScanner::count(unsigned part) {
  if (!scan_.checks_matches()) return scan_.set.count(part, block_, floods_);
  // Matches must be looked at, which takes all parts' hits together.
  uint64_t total = 0;
  if (part != 0) return total;
  search_and_report([&](std::span<const Match> matches) {
    total += matches.size();
    return true;
  });
  return total;
}

void BlockScanner::search(unsigned part) {
  workspace_->hits.cover(block_.end);
  const WordCharacters* const before = scan_.rule.word_characters_before();
  if (before == nullptr || scan_.source.has_records() || !workspace_->folded.keeps_offsets()) {
    return scan_.set.find(part, block_, floods_, workspace_->hits);
  }
  WordStartSieve sieve(*before, view_.text, workspace_->hits);
  scan_.set.find(part, block_, floods_, sieve);
}

void BlockScanner::add_hits(std::span<const Hit> hits) { workspace_->hits.add(hits); }

bool BlockScanner::resolve_within(size_t limit, MatchBuffer& out) {
  return make_resolver().resolve(take_hits(), limit, out).empty();
}

Resolver BlockScanner::make_resolver() const {
  return {scan_.set.keys, scan_.kind, scan_.rule, scan_.source, view_, workspace_->folded};
}

}  // namespace manymatch
