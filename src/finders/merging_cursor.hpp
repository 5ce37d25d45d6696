// Merges the matches that a set's finders have in one block, in bounded memory, and leaves at each
// position just those that are in their placements and that the yield asks for, in order.
#pragma once

#include <span>
#include <vector>

#include "finders/cursor.hpp"
#include "finders/finder.hpp"

namespace manymatch {

class MergingCursor final : public Cursor {
 public:
  explicit MergingCursor(std::span<const Finder> finders);

  void open(const TextBlock& block) override;
  bool next(size_t limit, MatchBuffer& out) override;
  size_t bytes() const override;

 private:
  struct Queue {
    CursorPointer cursor;
    MatchBuffer batch{};
    std::span<Match> waiting{};
    bool has_more = false;
  };

  // Leaves nothing waiting only if the block has no more matches of that finder.
  void refill(Queue& queue);

  std::span<Match> keep_placed(std::span<Match> matches) const;

  const TextBlock* block_ = nullptr;
  TextBlock asked_{};  // Of the finders.
  std::vector<Queue> queues_;
};

}  // namespace manymatch
