#include "searchers/kinds.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "searchers/cost_model.hpp"

namespace manymatch {

// An engine's name stands for the first of its kinds. A kind's place here is saved.
constexpr std::array searcher_kinds{
    kind_of<struct Dfa>,
    kind_of<struct Filter>,
    kind_of<struct WuManber>,
    kind_of<struct SmallSet>,
};

namespace {

// An engine that was asked for by name gives way only when it is this much slower than a DFA.
constexpr double named_engine_patience = 16;

// The text may hold far fewer candidates than the keys suggest, and where it holds many, the flood
// guard caps their cost at the DFA's. So this much of the capped estimate counts.
constexpr double expected_share_of_candidates = 0.3;

double expected_cost(const Offer& offer, double dfa_cost) {
  return offer.fixed_cost + expected_share_of_candidates * std::min(offer.candidate_cost, dfa_cost);
}

Offer offer_of(Engine engine, BuildContext& context) {
  const auto engine_of = [](const auto& kind) { return kind().traits.engine; };
  return (*std::ranges::find(searcher_kinds, engine, engine_of))().offer(context).value();
}

// The last kinds are the most particular, and the quickest to price. One of them may be so cheap
// that the rest need not be asked.
Offer cheapest_offer(BuildContext& context, double dfa_cost) {
  std::optional<Offer> cheapest;
  double least = HUGE_VAL;
  for (size_t left = searcher_kinds.size(); left > 0; --left) {
    const SearcherKind kind = searcher_kinds[left - 1]();
    const double setting_up = kind.traits.reads_margins ? cost::margins : 0;
    if (setting_up + cost::reading >= least) continue;
    std::optional<Offer> offer = kind.offer(context);
    if (!offer) continue;
    const double expected = setting_up + expected_cost(*offer, dfa_cost);
    if (expected > least) continue;
    least = expected;
    cheapest = std::move(offer);
  }
  return cheapest.value();
}

}  // namespace

ChosenSearcher choose_searcher(BuildContext& context) {
  const double dfa_cost = offer_of(Engine::dfa, context).fixed_cost;
  const Engine named = context.options.partitions > 1 ? Engine::dfa : context.options.engine;
  if (named != Engine::automatic) {
    const Offer offer = offer_of(named, context);
    return {offer.build(), named_engine_patience * dfa_cost, expected_cost(offer, dfa_cost)};
  }
  const Offer offer = cheapest_offer(context, dfa_cost);
  return {offer.build(), std::max(dfa_cost - offer.fixed_cost, dfa_cost / 2),
          expected_cost(offer, dfa_cost)};
}

void visit_whole(const SearcherPointer& searcher, FieldWriter& writer) {
  const auto name_of = [](const auto& kind) { return kind().traits.name; };
  const auto* const kind = std::ranges::find(searcher_kinds, searcher->traits.name, name_of);
  writer.value(static_cast<uint32_t>(kind - searcher_kinds.begin()));
  searcher->write_tables(writer);
}

void visit_whole(SearcherPointer& searcher, FieldReader& reader) {
  uint32_t number = 0;
  reader.value(number);
  require_of_index(number < searcher_kinds.size());
  searcher = searcher_kinds[number]().read_tables(reader);
}

}  // namespace manymatch
