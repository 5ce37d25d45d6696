#include "kmers/kmer_finder.hpp"

#include "checks/span_check.hpp"
#include "scan/scan_setup.hpp"

namespace manymatch {
namespace {

class KmerCursor final : public Cursor {
 public:
  explicit KmerCursor(const KmerFinder& finder)
      : list_(finder.list), table_(finder.table), are_copies_alike_(finder.are_copies_alike) {}

  void open(const TextBlock& block) override {
    block_ = &block;
    lists_copies_ =
        block.yield == Yield::all || (block.yield == Yield::each_key && !are_copies_alike_);
    unsearched_ = block.owned.begin;
    waiting_ = {};
  }

  bool next(size_t limit, MatchBuffer& out) override {
    SpanCheck check(block_->setup->rule, *block_->source, block_->view);
    while (out.size() < limit) {
      if (waiting_.empty() && unsearched_ == block_->owned.end) return false;
      waiting_.empty() ? search_stretch() : expand_position(check, out);
    }
    return true;
  }

  size_t bytes() const override { return hits_.capacity() * sizeof(KmerHit); }

 private:
  void search_stretch() {
    const View& view = block_->view;
    const uint64_t starts = std::min<uint64_t>(KmerTable::stretch, block_->owned.end - unsearched_);
    const std::string_view text(reinterpret_cast<const char*>(view.at(unsearched_)),
                                std::min(starts + table_.length - 1, view.end() - unsearched_));
    hits_.clear();
    table_.find(list_, text, hits_);
    waiting_ = hits_;
    origin_ = std::exchange(unsearched_, unsearched_ + starts);
    block_->work->spend(static_cast<double>(starts) + cost::candidate * hits_.size());
  }

  // A position has a hit for each strand, and a hit stands for all the copies of its k-mer.
  void expand_position(SpanCheck& check, MatchBuffer& out) {
    const uint32_t position = waiting_.front().start;
    Match match{origin_ + position, origin_ + position + table_.length, 0};
    const bool is_allowed = check.allows(match);
    for (; !waiting_.empty() && waiting_.front().start == position;
         waiting_ = waiting_.subspan(1)) {
      KmerPlace place = waiting_.front().place;
      while (is_allowed && place.code != 0) {
        match.pattern = list_.pattern_at(place.start(), place.is_reverse());
        *out.extend(1) = match;
        place = lists_copies_ ? table_.next_copy(place) : KmerPlace{};
      }
    }
  }

  const KmerList& list_;
  const KmerTable& table_;
  const bool are_copies_alike_;
  const TextBlock* block_ = nullptr;
  bool lists_copies_ = false;
  uint64_t unsearched_ = 0;
  uint64_t origin_ = 0;  // Of the hits.
  std::vector<KmerHit> hits_;
  std::span<const KmerHit> waiting_;
};

}  // namespace

CursorPointer KmerFinder::make_cursor() const { return std::make_unique<KmerCursor>(*this); }

// Each copy links to a later one, so one pass reaches them all.
void KmerFinder::complete_tally(const ScanSetup& setup, std::span<uint64_t> counts) const {
  if (!are_copies_alike || !setup.set.source.placements.empty()) return;
  const auto count_at = [&](KmerPlace place) -> uint64_t& {
    return counts[list.pattern_at(place.start(), place.is_reverse())];
  };
  for (KmerPlace place{1}; place.code < table.next_copies.size(); ++place.code) {
    if (const KmerPlace next = table.next_copy(place); next.code != 0) {
      count_at(next) = count_at(place);
    }
  }
}

}  // namespace manymatch
