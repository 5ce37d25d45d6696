// Applies a scan's rule to matches that are not simply keys, and so have not met HitChecker.
#pragma once

#include <algorithm>

#include "checks/boundary_rule.hpp"
#include "manymatch/match.hpp"
#include "text/source.hpp"

namespace manymatch {

// Finds the visible part of the record that holds each of a rising series of offsets.
class VisibleRecords {
 public:
  struct Edges {
    const uint8_t* begin;
    const uint8_t* end;
  };

  VisibleRecords(const Source& source, const View& view) : view_(view), cursor_(source) {}

  Edges around(uint64_t offset) {
    const Range record = cursor_.seek(offset);
    return {view_.at(std::max(record.begin, view_.origin)),
            view_.at(std::min(record.end, view_.end()))};
  }

 private:
  View view_;
  RecordCursor cursor_;
};

class SpanCheck {
 public:
  SpanCheck(const BoundaryRule& rule, const Source& source, const View& view)
      : rule_(rule), view_(view), records_(source, view) {}

  // Matches must come in order.
  bool allows(const Match& match) {
    const auto [begin, end] = records_.around(match.start);
    return view_.at(match.end) <= end &&
           rule_.allows_match(begin, view_.at(match.start), view_.at(match.end), end);
  }

 private:
  const BoundaryRule& rule_;
  View view_;
  VisibleRecords records_;
};

}  // namespace manymatch
