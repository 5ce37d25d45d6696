// The DFA engine: one automaton, or several that each hold a part of the set and all read the
// whole text. Its time is linear in the text, whatever the keys.
#pragma once

#include <tuple>
#include <vector>

#include "keys/key_table.hpp"
#include "searchers/dfa/automaton.hpp"
#include "searchers/searcher.hpp"

namespace manymatch {

struct Dfa {
  static constexpr SearcherTraits traits{
      .name = "dfa", .engine = Engine::dfa, .reporting = Reporting::longest_key, .is_linear = true};

  std::vector<Automaton> parts;

  static std::optional<Offer> offer(BuildContext& context);
  void find(size_t part, const BlockSearch& search) const;
  uint64_t count(size_t part, const BlockSearch& search) const;

  static auto fields(auto& self) { return std::tie(self.parts); }
};

// A set too large for `partitions` automata gets more.
Dfa build_dfa(const KeyTable& keys, unsigned partitions, size_t memory_budget, unsigned threads);

}  // namespace manymatch
