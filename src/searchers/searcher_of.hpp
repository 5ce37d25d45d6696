// Makes a searcher of a plain struct of tables, which has:
//
//   static constexpr SearcherTraits traits;
//   static std::optional<Offer> offer(BuildContext&);
//   void find(const BlockSearch&) const;
//   static auto fields(auto& self);
//
// One that comes in `parts` has a find() and a count() that take the part's number first. One
// whose find() does not count all its work has a fixed_cost(), as in Searcher.
//
// A load builds the searcher again from its keys, unless it also has this (see check_tables()):
//
//   void check(const KeyTable&, unsigned threads) const;
#pragma once

#include <utility>

#include "searchers/searcher.hpp"

namespace manymatch {

template <class Tables>
class SearcherOf final : public Searcher {
  static constexpr bool has_parts = requires(Tables tables) { tables.parts; };
  static constexpr bool has_check = requires { &Tables::check; };

 public:
  explicit SearcherOf(Tables built)
      : Searcher(Tables::traits, count_parts(built)), tables(std::move(built)) {}

  void find([[maybe_unused]] unsigned part, const BlockSearch& search) const override {
    if constexpr (has_parts) {
      tables.find(part, search);
    } else {
      tables.find(search);
    }
  }

  uint64_t count(unsigned part, const BlockSearch& search) const override {
    if constexpr (has_parts) {
      return tables.count(part, search);
    } else {
      return Searcher::count(part, search);
    }
  }

  double fixed_cost([[maybe_unused]] Target target,
                    [[maybe_unused]] const ProbeChoice& choice) const override {
    if constexpr (requires { &Tables::fixed_cost; }) return tables.fixed_cost(target, choice);
    return 0;
  }

  void write_tables(FieldWriter& writer) const override { visit_fields(tables, writer); }

  bool check_tables([[maybe_unused]] const KeyTable& keys,
                    [[maybe_unused]] unsigned threads) const override {
    if constexpr (has_check) tables.check(keys, threads);
    return has_check;
  }

  const Tables tables;

 private:
  static unsigned count_parts([[maybe_unused]] const Tables& built) {
    if constexpr (has_parts) return built.parts.size();
    return 1;
  }
};

template <class Tables>
SearcherPointer make_searcher(Tables tables) {
  return std::make_unique<SearcherOf<Tables>>(std::move(tables));
}

// Null if the searcher is of another kind.
template <class Tables>
const Tables* tables_of(const Searcher& searcher) {
  const auto* const same = dynamic_cast<const SearcherOf<Tables>*>(&searcher);
  return same == nullptr ? nullptr : &same->tables;
}

template <class Tables>
SearcherKind kind_of() {
  return {Tables::traits, Tables::offer, [](FieldReader& reader) {
            Tables tables{};
            visit_fields(tables, reader);
            return make_searcher(std::move(tables));
          }};
}

}  // namespace manymatch
