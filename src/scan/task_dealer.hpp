// Deals out a scan's tasks, each of which is one part of the set on one block of the text.
//
// Blocks are taken a stripe at a time, and within a stripe one part after another, so that a core
// stays with one table for as long as it can. Counting uses a single stripe; ordered output uses
// short ones, to bound what waits for delivery.
#pragma once

#include <algorithm>
#include <atomic>
#include <optional>

#include "manymatch/options.hpp"

namespace manymatch {

struct Task {
  size_t block;
  unsigned part;
};

class TaskDealer {
 public:
  TaskDealer(size_t blocks, unsigned parts, size_t stripe_blocks, unsigned members,
             Schedule schedule)
      : blocks_(blocks),
        parts_(parts),
        stripe_blocks_(stripe_blocks),
        members_(members),
        schedule_(schedule) {}

  // One member's place in the deal.
  class Cursor {
   public:
    Cursor(TaskDealer& dealer, unsigned member) : dealer_(dealer), member_(member) {}

    std::optional<Task> next() {
      if (dealer_.schedule_ == Schedule::dynamic) return dealer_.task(dealer_.next_dynamic_++);
      // An equal, contiguous share of each stripe.
      while (next_ == end_ && stripe_start_ < dealer_.blocks_) {
        const size_t first = stripe_start_ * dealer_.parts_;
        const size_t tasks = dealer_.stripe_length(stripe_start_) * dealer_.parts_;
        next_ = first + tasks * member_ / dealer_.members_;
        end_ = first + tasks * (member_ + 1) / dealer_.members_;
        stripe_start_ += dealer_.stripe_blocks_;
      }
      return next_ < end_ ? dealer_.task(next_++) : std::nullopt;
    }

   private:
    TaskDealer& dealer_;
    size_t member_;
    size_t stripe_start_ = 0;
    size_t next_ = 0;
    size_t end_ = 0;
  };

 private:
  size_t stripe_length(size_t first_block) const {
    return std::min(stripe_blocks_, blocks_ - first_block);
  }

  std::optional<Task> task(size_t number) const {
    if (number >= blocks_ * parts_) return std::nullopt;
    const size_t first_block = number / parts_ / stripe_blocks_ * stripe_blocks_;
    const size_t within = number - first_block * parts_;
    const size_t length = stripe_length(first_block);
    return Task{first_block + within % length, static_cast<unsigned>(within / length)};
  }

  size_t blocks_;
  unsigned parts_;
  size_t stripe_blocks_;
  unsigned members_;
  Schedule schedule_;
  std::atomic<size_t> next_dynamic_ = 0;
};

}  // namespace manymatch
