// Gives a layer a second searcher, which is planned from the text once scans repay that. They go
// back to the plain searcher wherever the text no longer suits it.
#pragma once

#include "index/deferred.hpp"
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
  const TrainedPlan* plan() const { return plan_.get(); }

  // Hears of a scan that is about to start on so many threads, and plans from its text if it is
  // time.
  void before_scan(const Layer& layer, const Source& source, Range range, unsigned threads,
                   Target target) const;
  void plan_from(const Layer& layer, std::string_view sample, unsigned threads,
                 Target target) const;

 private:
  Deferred<TrainedPlan> plan_;
};

}  // namespace manymatch
