// Keeps, of one record's matches, those of least distance.
#pragma once

#include <vector>

namespace manymatch::readers {

template <class AnyMatch>
struct BestMatches {
  std::vector<AnyMatch> matches;  // In the order in which they were added.
  unsigned distance = 0;          // Theirs.

  void add(const AnyMatch& match, unsigned its_distance) {
    if (its_distance < distance) matches.clear();
    if (matches.empty()) distance = its_distance;
    if (its_distance == distance) matches.push_back(match);
  }
};

}  // namespace manymatch::readers
