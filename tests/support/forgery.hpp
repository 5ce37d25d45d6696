// What must hold of any index that a default load opens, however its file was forged.
#pragma once

#include <algorithm>
#include <string>

#include "index/compiled_set.hpp"
#include "manymatch/manymatch.hpp"

namespace manymatch::test {

// Scans in many ways, and returns the promise that the index breaks, or null. It may miss matches.
inline const char* broken_promise(const Index& forged, const std::string& text) {
  const std::vector<Match> truth =
      Index::deserialize(forged.serialize(), {.rebuild = true, .threads = 1}).find_all(text);
  const auto place = [](const Match& each) { return std::tie(each.start, each.end, each.pattern); };
  for (const Isa isa : {Isa::scalar, Isa::neon, Isa::avx2, Isa::avx512}) {
    const std::vector<Match> found = forged.find_all(text, {.max_isa = isa});
    if (!std::ranges::includes(truth, found, {}, place, place)) return "each match is true";
  }
  for (const Kind kind : {Kind::all, Kind::longest, Kind::first}) {
    for (const Boundary boundary : {Boundary::none, Boundary::word}) {
      const ScanOptions options{.kind = kind, .boundary = boundary};
      forged.count(text, options);
      forged.contains(text, options);
      for (const Match& match : forged.find_all(text, options)) {
        if (match.start >= match.end || match.end > text.size() || match.pattern >= forged.size()) {
          return "each match lies in the text, and is of a pattern";
        }
      }
    }
  }
  return nullptr;
}

}  // namespace manymatch::test
