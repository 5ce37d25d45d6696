// The searcher for up to 256 keys. Teddy probes the text where keys start, a perfect hash names the
// key at each candidate, and so hits come out in order, with nothing to sort.
//
// Which shape of Teddy is fastest depends on the text: a cheap one where it passes little, a strict
// one elsewhere. So there are several, and each thread settles on one by counting their false
// candidates.
#pragma once

#include <tuple>
#include <vector>

#include "searchers/searcher.hpp"
#include "searchers/small_set/key_hashes.hpp"
#include "searchers/teddy/teddy.hpp"

namespace manymatch {

struct SmallSet {
  // Setting margins up would double the time that a short text takes.
  static constexpr SearcherTraits traits{.name = "small set",
                                         .engine = Engine::filter,
                                         .reporting = Reporting::longest_in_order,
                                         .reads_margins = false};

  Table<Teddy> probes;       // The likeliest to be the best comes first.
  Table<float> probe_costs;  // For a byte of text.
  KeyHashes hashes;

  static std::optional<Offer> offer(BuildContext& context);
  void find(const BlockSearch& search) const;
  double fixed_cost(Target target, const ProbeChoice& choice) const;

  static auto fields(auto& self) { return std::tie(self.probes, self.probe_costs, self.hashes); }
};

}  // namespace manymatch
