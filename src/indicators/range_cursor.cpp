// The cursor of AddressRanges. It finds addresses first, and then lists only as many of the ranges
// that hold each as the scan asks for.
#include <algorithm>
#include <vector>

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
    found_.clear();
    listed_ = 0;
  }

  bool next(size_t limit, MatchBuffer& out) override {
    VisibleRecords records(*block_->source, block_->view);
    SpanCheck check(block_->setup->rule, *block_->source, block_->view);
    while (out.size() < limit && has_more()) {
      if (listed_ == found_.size()) find_more(records);
      // The matches of one start must come together.
      for (const uint8_t* start = nullptr;
           listed_ < found_.size() && (out.size() < limit || found_[listed_].start == start);
           ++listed_) {
        start = found_[listed_].start;
        list_ranges(found_[listed_], check, out);
      }
    }
    return has_more();
  }

  size_t bytes() const override { return found_.capacity() * sizeof(HeldAddress); }

 private:
  bool has_more() const { return listed_ < found_.size() || unsearched_ < block_->owned.end; }

  void find_more(VisibleRecords& records) {
    constexpr uint64_t text_for_a_batch = 8192;
    const auto [begin, end] = records.around(unsearched_);
    const uint8_t* const from = block_->view.at(unsearched_);
    const uint64_t size =
        std::min({text_for_a_batch, block_->owned.end - unsearched_, uint64_t(end - from)});
    found_.clear();
    listed_ = 0;
    ranges_.find(begin, from, from + size, end, block_->setup->target, found_);
    unsearched_ += size;
    block_->work->spend(cost::reading * size + cost::candidate * found_.size());
  }

  void list_ranges(const HeldAddress& address, SpanCheck& check, MatchBuffer& out) const {
    const View& view = block_->view;
    const uint64_t start = view.origin + (address.start - view.text);
    const uint64_t end = view.origin + (address.stop - view.text);
    const Match lowest{start, end, address.links[address.block].lowest_pattern};
    if (!check.allows(lowest)) return;
    if (is_one_to_a_position(block_->yield)) {
      *out.extend(1) = lowest;
      return;
    }
    for (uint32_t block = address.block; block != RangeLink::none;
         block = address.links[block].outer) {
      *out.extend(1) = {start, end, address.links[block].pattern};
    }
  }

  const AddressRanges& ranges_;
  const TextBlock* block_ = nullptr;
  uint64_t unsearched_ = 0;
  std::vector<HeldAddress> found_;
  size_t listed_ = 0;  // Of those.
};

}  // namespace

CursorPointer AddressRanges::make_cursor() const { return std::make_unique<RangeCursor>(*this); }

}  // namespace manymatch
