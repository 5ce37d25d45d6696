// Plans groups that are probed only at an *anchor*: a byte that most keys hold and most of the text
// does not, as the dot is in addresses and domains. A key's window is placed by its last anchor, so
// it has one entry and no stride. Each group has one *frame*, which is where its windows start and
// end around the anchor:
//
//   keys        www.example.com        10.0.7.12
//   windows          xample.com          .0.7.1
//   frames      6 before, 3 after      4 before, 1 after
//
// A wide frame tells keys apart, and a narrow one fits more of them. Each costs a probe at every
// anchor, so there are only a few.
#pragma once

#include <optional>
#include <vector>

#include "searchers/bucket_table_builder.hpp"
#include "searchers/filter/plan.hpp"

namespace manymatch {

struct AnchoredPlan {
  Anchor anchor;
  FilterPlan plan;  // The anchored groups come first, and then those of the keys that are left.
  std::vector<Buffer<Member>> members;  // By group. Those of an anchored one have their windows.
};

// Nothing if there is no anchor, or it is expected to cost more than `most_cost` for a byte.
std::optional<AnchoredPlan> plan_anchors(BuildContext& context, double most_cost);

}  // namespace manymatch
