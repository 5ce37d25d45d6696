// Everything that decides whether a match may end at a place, in a text or within a longer key.
#pragma once

#include "checks/boundary_rule.hpp"
#include "transforms/transform.hpp"

namespace manymatch {

class EndCheck {
 public:
  EndCheck(const BoundaryRule& rule, const Transform& transform)
      : rule_(rule), transform_(transform) {}

  bool allows_all() const {
    return rule_.allows_all() && !transform_.has_invalid_keys && !transform_.normalizes();
  }
  // Whether it says of a place in a key what it would say of that place in any text of the key.
  bool can_judge_keys() const { return rule_.ends_ignore_case(transform_.case_folding); }

  bool allows(const uint8_t* begin, const uint8_t* at, const uint8_t* end) const {
    return (!transform_.has_invalid_keys || is_between_characters(begin, at, end)) &&
           rule_.allows_end(begin, at, end);
  }

 private:
  const BoundaryRule& rule_;
  const Transform& transform_;
};

}  // namespace manymatch
