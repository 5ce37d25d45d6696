// max_per_pattern over a file or a record, which the library may see as several texts.
#pragma once

#include "manymatch/stitcher.hpp"
#include "pipeline/scan_plan.hpp"

namespace manymatch::readers {

class MatchQuota {
 public:
  explicit MatchQuota(const ScanPlan& plan)
      : strands_(plan.info.rules.both_strands ? 2 : 1),
        stitcher_(Kind::all, plan.max_per_pattern) {}

  // Matches must come in order. Both strands of a pattern count as one.
  bool admits(Match match) {
    match.pattern /= strands_;
    return !stitcher_.stitch({&match, 1}).empty();
  }

  void renew() { stitcher_.restart(); }

 private:
  uint32_t strands_;
  Stitcher stitcher_;
};

}  // namespace manymatch::readers
