// What a LiteralSet does besides its search: it serves the ordinary scans, and it cuts a flow's
// tail.
#include "short_texts/literal_set.hpp"

#include "checks/span_check.hpp"
#include "scan/scan_setup.hpp"

namespace manymatch {
namespace {

class LiteralCursor final : public Cursor {
 public:
  explicit LiteralCursor(const LiteralSet& set) : set_(set) {}

  void open(const TextBlock& block) override {
    block_ = &block;
    unsearched_ = block.owned.begin;
  }

  bool next(size_t limit, MatchBuffer& out) override {
    RecordCursor records(*block_->source);
    SpanCheck check(block_->setup->rule, *block_->source, block_->view);
    while (out.size() < limit && unsearched_ < block_->owned.end) {
      const uint64_t end = std::min(records.seek(unsearched_).end, block_->view.end());
      const uint64_t stop = std::min({unsearched_ + stretch, block_->owned.end, end});
      const size_t first = out.size();
      search({unsearched_, stop}, std::min(stop + set_.longest - 1, end),
             records.origin_at(unsearched_), out);
      const std::span<Match> found = out.matches().subspan(first);
      std::ranges::sort(found, {}, &Match::start);
      size_t kept = 0;
      for (const Match match : found) {
        if (check.allows(match)) found[kept++] = match;
      }
      out.truncate(first + kept);
      block_->work->spend(static_cast<double>(stop - unsearched_) + cost::candidate * found.size());
      unsearched_ = stop;
    }
    return unsearched_ < block_->owned.end;
  }

  size_t bytes() const override { return 0; }

 private:
  // All the matches that start in this many bytes are held at once, to be sorted.
  static constexpr uint64_t stretch = 2048;

  void search(Range starts, uint64_t end, uint64_t record_begin, MatchBuffer& out) const {
    const auto keep = [&](std::span<const Match> matches) {
      for (const auto [start, stop, pattern] : matches) {
        if (record_begin + start >= starts.end) continue;
        *out.extend(1) = {record_begin + start, record_begin + stop, pattern};
      }
    };
    const Findings::Sink sink(keep);
    std::array<Match, 64> batch;
    Findings findings(batch, sink, 0);
    set_.search({reinterpret_cast<const char*>(block_->view.at(starts.begin)), end - starts.begin},
                starts.begin - record_begin, block_->setup->target, findings);
    findings.flush();
    block_->work->spend(cost::bucket_entry * static_cast<double>(findings.comparisons));
  }

  const LiteralSet& set_;
  const TextBlock* block_ = nullptr;
  uint64_t unsearched_ = 0;
};

}  // namespace

CursorPointer LiteralSet::make_cursor() const { return std::make_unique<LiteralCursor>(*this); }

// A match that started over always_kept bytes ago has one of its first eight bytes at a distance
// from the end that is a multiple of eight. So only the words at those distances are looked up.
size_t LiteralSet::open_bytes(std::string_view text) const {
  const size_t most = std::min<size_t>(text.size(), longest - 1);
  for (size_t distance = most / 8 * 8; distance > always_kept; distance -= 8) {
    const auto word = load<uint64_t>(text.data() + text.size() - distance);
    const uint8_t remaining = remaining_lengths[slot_of_remaining(word, remaining_lengths.size())];
    if (remaining > distance || remaining == UINT8_MAX) return std::min(most, distance + 7);
  }
  return std::min<size_t>(most, always_kept);
}

}  // namespace manymatch
