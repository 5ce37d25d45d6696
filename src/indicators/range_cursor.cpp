// The cursor of AddressRanges.
#include "checks/span_check.hpp"
#include "indicators/address_ranges.hpp"
#include "scan/scan_setup.hpp"

namespace manymatch {
namespace {

class RangeCursor final : public Cursor {
 public:
  explicit RangeCursor(const AddressRanges& ranges) : ranges_(ranges) {}

  void open(const TextBlock& block) override {
    block_ = &block;
    unsearched_ = block.owned.begin;
  }

  bool next(size_t limit, MatchBuffer& out) override {
    const View& view = block_->view;
    VisibleRecords records(*block_->source, view);
    SpanCheck check(block_->setup->rule, *block_->source, view);
    while (out.size() < limit && unsearched_ < block_->owned.end) {
      const auto [begin, end] = records.around(unsearched_);
      const uint8_t* const from = view.at(unsearched_);
      const uint64_t size = std::min({uint64_t{ranges_.text_for_a_batch()},
                                      block_->owned.end - unsearched_, uint64_t(end - from)});
      found_.clear();
      ranges_.find(begin, from, from + size, end, block_->setup->target, found_);
      const uint64_t origin = view.origin + (begin - view.text);
      for (const Match& found : found_) {
        const Match match{origin + found.start, origin + found.end, found.pattern};
        if (check.allows(match)) *out.extend(1) = match;
      }
      unsearched_ += size;
      block_->work->spend(cost::reading * size + cost::candidate * found_.size());
    }
    return unsearched_ < block_->owned.end;
  }

  size_t bytes() const override { return found_.capacity() * sizeof(Match); }

 private:
  const AddressRanges& ranges_;
  const TextBlock* block_ = nullptr;
  uint64_t unsearched_ = 0;
  std::vector<Match> found_;
};

}  // namespace

CursorPointer AddressRanges::make_cursor() const { return std::make_unique<RangeCursor>(*this); }

}  // namespace manymatch
