// A normalised match starts and ends on characters that are kept. Those that the steps drop may
// stand between it and the edge of its word or line: without punctuation, "Hello, world." is a
// whole line of "Hello world". Otherwise an entry would not even match itself.
#pragma once

#include "checks/boundary_rule.hpp"
#include "transforms/normal_form.hpp"

namespace manymatch {

class DroppedEdges {
 public:
  // On each side. Streams and blocks must see this much more of the text.
  static constexpr uint32_t most_bytes = 256;

  DroppedEdges(const BoundaryRule& rule, const Normalizer& normalizer)
      : rule_(rule), normalizer_(normalizer) {}

  // As BoundaryRule's, but `begin` and `end` must leave most_bytes more room.
  bool allows_start(const uint8_t* begin, const uint8_t* start, const uint8_t* end) const {
    for (const uint8_t* at = start; start - at <= most_bytes;) {
      if (rule_.allows_start(begin, at, end)) return true;
      const Character before = character_before(begin, at);
      if (!normalizer_.drops_at_edge(before.code_point)) break;
      at -= before.size;
    }
    return false;
  }

  bool allows_end(const uint8_t* begin, const uint8_t* stop, const uint8_t* end) const {
    for (const uint8_t* at = stop; at - stop <= most_bytes;) {
      if (rule_.allows_end(begin, at, end)) return true;
      const Character after = character_at(at, end);
      if (!normalizer_.drops_at_edge(after.code_point)) break;
      at += after.size;
    }
    return false;
  }

 private:
  const BoundaryRule& rule_;
  const Normalizer& normalizer_;
};

}  // namespace manymatch
