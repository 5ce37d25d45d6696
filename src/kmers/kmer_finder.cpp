#include "kmers/kmer_finder.hpp"

#include "checks/span_check.hpp"
#include "kmers/bases.hpp"
#include "scan/scan_setup.hpp"

namespace manymatch {
namespace {

class KmerCursor final : public Cursor {
 public:
  explicit KmerCursor(const KmerFinder& finder)
      : list_(finder.list),
        filter_(finder.table.filter),
        table_(finder.table.minimizers),
        are_copies_alike_(finder.are_copies_alike) {}

  void open(const TextBlock& block) override {
    const ScanSetup& setup = *block.setup;
    block_ = &block;
    gives_numbers_ =
        setup.enough_starts == 0 || setup.has_quota() || !setup.set.source.placements.empty();
    if (gives_numbers_) list_.require_numbers();
    lists_copies_ = gives_numbers_ && !is_one_to_a_position(block.yield);
    lists_repeats_ = lists_copies_ && (block.yield == Yield::all || !are_copies_alike_);
    // Under a rule of boundaries, a hit is not yet a match.
    enough_starts_ = gives_numbers_ || !setup.rule.allows_all() ? no_limit : setup.enough_starts;
    records_.emplace(*block.source);
    record_ = {};
    unfiltered_ = block.owned.begin;
    candidates_left_ = {};
    hits_left_ = {};
  }

  bool next(size_t limit, MatchBuffer& out) override {
    SpanCheck check(block_->setup->rule, *block_->source, block_->view);
    while (out.size() < limit) {
      if (!hits_left_.empty()) {
        expand_position(check, out);
      } else if (!candidates_left_.empty()) {
        search_candidates();
      } else if (!filter_stretch()) {
        return false;
      }
    }
    return true;
  }

  size_t bytes() const override {
    return hits_.capacity() * sizeof(KmerHit) + candidates_.capacity() * sizeof(Range);
  }

 private:
  // The search of the current record.
  struct RecordSearch {
    uint64_t end = 0;
    uint64_t starts_tried = 0;
    uint64_t starts_wanted = 0;
  };

  std::string_view bases_of(uint64_t first_start, uint64_t starts) const {
    return {reinterpret_cast<const char*>(block_->view.at(first_start)), starts + list_.length - 1};
  }
  // No k-mer that starts here or later ends by `end`.
  uint64_t start_limit(uint64_t end) const {
    return end - std::min<uint64_t>(end, list_.length - 1);
  }

  // Returns false at the end of the block.
  bool filter_stretch() {
    if (record_.starts_wanted == 0) unfiltered_ = std::max(unfiltered_, record_.end);
    const uint64_t end = std::min(block_->owned.end, start_limit(block_->view.end()));
    if (unfiltered_ >= end) return false;
    const uint64_t starts = std::min<uint64_t>(filter_.stretch(list_), end - unfiltered_);
    candidates_.clear();
    filter_.find_candidates(list_, bases_of(unfiltered_, starts), unfiltered_, candidates_);
    candidates_left_ = candidates_;
    unfiltered_ += starts;
    block_->work->spend(static_cast<double>(starts));
    return true;
  }

  // Takes as few starts as could decide the record, and more each time that they do not.
  void search_candidates() {
    Range& range = candidates_left_.front();
    if (range.begin >= record_.end) record_ = {records_->seek(range.begin).end, 0, enough_starts_};
    const uint64_t end = std::min(range.end, start_limit(record_.end));
    if (record_.starts_wanted == 0 || range.begin >= end) {
      range.begin = record_.end;
    } else {
      const uint64_t starts = std::min({end - range.begin, uint64_t{kmers_per_piece},
                                        std::max(record_.starts_wanted, record_.starts_tried)});
      origin_ = std::exchange(range.begin, range.begin + starts);
      search_piece(bases_of(origin_, starts));
      record_.starts_tried += starts;
    }
    if (range.begin >= range.end) candidates_left_ = candidates_left_.subspan(1);
  }

  void search_piece(std::string_view text) {
    hits_.clear();
    search_strand(text, false);
    if (list_.strands == 2 && hits_.size() < record_.starts_wanted) search_strand(text, true);
    if (!gives_numbers_)
      record_.starts_wanted -= std::min<uint64_t>(record_.starts_wanted, hits_.size());
    hits_left_ = hits_;
  }

  // Adds to the hits, and leaves them in order of their starts. Without numbers, a start has one.
  void search_strand(std::string_view text, bool is_reverse) {
    const size_t earlier = hits_.size();
    if (is_reverse) write_other_strand(text, reversed_.data());
    const std::string_view sought(is_reverse ? reversed_.data() : text.data(), text.size());
    const size_t compared = table_.find(list_, sought, lists_copies_, hits_);
    block_->work->spend(cost::candidate * static_cast<double>(compared + hits_.size()));
    if (hits_.size() == earlier) return;
    if (is_reverse) {
      std::reverse(hits_.begin() + earlier, hits_.end());
      for (KmerHit& hit : std::span(hits_).subspan(earlier)) {
        hit.start = text.size() - list_.length - hit.start;
        hit.is_reverse = true;
      }
    }
    if (mixes_t_and_u(text)) {
      std::erase_if(
          hits_, [&](KmerHit hit) { return mixes_t_and_u(text.substr(hit.start, list_.length)); });
    }
    if (!std::ranges::is_sorted(hits_, {}, &KmerHit::start)) {
      std::ranges::sort(hits_, {}, &KmerHit::start);
    }
    if (gives_numbers_) return;
    const auto start_together = [](KmerHit a, KmerHit b) { return a.start == b.start; };
    hits_.erase(std::unique(hits_.begin(), hits_.end(), start_together), hits_.end());
  }

  void expand_position(SpanCheck& check, MatchBuffer& out) {
    const uint32_t position = hits_left_.front().start;
    Match match{origin_ + position, origin_ + position + list_.length, 0};
    const bool is_allowed = check.allows(match);
    for (; !hits_left_.empty() && hits_left_.front().start == position;
         hits_left_ = hits_left_.subspan(1)) {
      const KmerHit hit = hits_left_.front();
      if (!is_allowed) continue;
      if (gives_numbers_) match.pattern = list_.pattern_at(hit.place, hit.is_reverse);
      *out.extend(1) = match;
      if (!hit.is_repeat || !lists_repeats_) continue;
      for (const RepeatTable::Copy copy : table_.repeats.copies_of(hit.place)) {
        match.pattern = list_.pattern_at(copy.later, hit.is_reverse);
        *out.extend(1) = match;
      }
    }
  }

  const KmerList& list_;
  const GramFilter& filter_;
  const MinimizerTable& table_;
  const bool are_copies_alike_;

  const TextBlock* block_ = nullptr;
  bool gives_numbers_ = true;
  bool lists_copies_ = false;   // Those that the table finds one by one.
  bool lists_repeats_ = false;  // Those that complete_tally() could count in.
  uint64_t enough_starts_ = no_limit;

  uint64_t unfiltered_ = 0;
  std::vector<Range> candidates_;
  std::span<Range> candidates_left_;
  std::optional<RecordCursor> records_;
  RecordSearch record_;
  uint64_t origin_ = 0;  // Of the hits.
  std::vector<KmerHit> hits_;
  std::span<const KmerHit> hits_left_;
  std::array<char, kmers_per_piece + max_kmer_length> reversed_;
};

}  // namespace

CursorPointer KmerFinder::make_cursor() const { return std::make_unique<KmerCursor>(*this); }

void KmerFinder::complete_tally(const ScanSetup& setup, std::span<uint64_t> counts) const {
  if (!are_copies_alike || !setup.set.source.placements.empty()) return;
  for (const RepeatTable::Copy copy : table.minimizers.repeats.copies) {
    std::copy_n(&counts[list.pattern_at(copy.first, false)], list.strands,
                &counts[list.pattern_at(copy.later, false)]);
  }
}

}  // namespace manymatch
