// Gives a layer a second searcher, which is planned from the text. Planning costs milliseconds at
// least, so it waits until scans have ten times that to spend. Later scans then reuse the plan, and
// go back to the plain searcher wherever the text no longer suits it.
//
// It is a cache: it never changes a result, and is not saved. It holds no lock, which a forked
// child could inherit.
#pragma once

#include <atomic>
#include <memory>

#include "searchers/trained_plan.hpp"
#include "text/source.hpp"

namespace manymatch {

struct Layer;

class Replanner {
 public:
  // A shorter text is too small a sample, and a shorter block too quick to gain.
  static constexpr uint64_t least_text_bytes = 64 << 10;
  static constexpr uint64_t least_block_bytes = 2 << 10;

  // Null until there is one.
  const TrainedPlan* plan() const { return state_->plan.load(std::memory_order_acquire); }

  // Hears of a scan that is about to start on so many threads, and plans from its text if it is
  // time.
  void before_scan(const Layer& layer, const Source& source, Range range, unsigned threads,
                   Target target) const;
  void plan_from(const Layer& layer, std::string_view sample, unsigned threads,
                 Target target) const;

 private:
  struct State {
    ~State() { delete plan; }

    std::atomic<double> scanning_time = 0;
    std::atomic_flag is_claimed;
    std::atomic<const TrainedPlan*> plan = nullptr;
  };

  std::unique_ptr<State> state_ = std::make_unique<State>();
};

}  // namespace manymatch
