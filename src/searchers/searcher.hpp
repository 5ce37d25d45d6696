// A searcher is one way to find a set's keys in a block of text. It is immutable, knows nothing of
// kinds, boundaries or folding beyond ASCII, and can be replaced without touching the keys.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "searchers/block.hpp"
#include "searchers/text_model.hpp"
#include "support/fields.hpp"

namespace manymatch {

enum class Reporting {
  every_key,         // In any order.
  longest_key,       // At each position, in any order.
  longest_in_order,  // At each position, from left to right.
};

struct SearcherTraits {
  std::string_view name;
  Engine engine;  // The family that it is asked for by, and reported as.
  Reporting reporting;
  // Whether its work on a byte is bounded. Any other searcher must stop when its budget runs out.
  bool is_linear = false;
  bool reads_margins = true;
};

class Searcher {
 public:
  Searcher(const SearcherTraits& traits, unsigned parts) : traits(traits), parts(parts) {}
  Searcher(const Searcher&) = delete;
  virtual ~Searcher() = default;

  virtual void find(unsigned part, const BlockSearch& search) const = 0;
  // The matches of kind `all` that find() would lead to. The sink gets nothing.
  virtual uint64_t count(unsigned part, const BlockSearch& search) const;
  // What a byte of any text costs it, beyond the work that find() counts.
  virtual double fixed_cost(Target target, const ProbeChoice& choice) const = 0;
  virtual void write_tables(FieldWriter& writer) const = 0;
  // For tables from an untrusted file, whose keys have been checked. Throws Error if they could
  // crash a scan or give a hit that is not in the text. Returns false if this kind cannot tell.
  virtual bool check_tables(const KeyTable& keys, unsigned threads) const = 0;

  const SearcherTraits traits;
  // Each part searches a block on its own, and their hits together are the searcher's.
  const unsigned parts;
};

using SearcherPointer = std::unique_ptr<const Searcher>;

// What a searcher is to be built for.
class BuildContext {
 public:
  BuildContext(const KeyTable& keys, const CompileOptions& options, Target target)
      : keys(keys), options(options), target(target) {}

  // Shared by all the kinds that ask for it.
  TextModel& model() { return model_ ? *model_ : model_.emplace(keys, options.sample); }

  const KeyTable& keys;
  const CompileOptions& options;  // Its threads are never 0.
  const Target target;

 private:
  std::optional<TextModel> model_;
};

// Costs are estimated nanoseconds for a byte of text.
struct Offer {
  double fixed_cost;                       // What any text costs.
  double candidate_cost = 0;               // What text that resembles the keys adds.
  std::function<SearcherPointer()> build;  // Valid while the context is.
};

struct SearcherKind {
  SearcherTraits traits;
  // Nothing if the kind cannot serve these keys.
  std::optional<Offer> (*offer)(BuildContext& context);
  SearcherPointer (*read_tables)(FieldReader& reader);
};

// Defined in searcher_of.hpp, and instantiated in each searcher's own folder.
template <class Tables>
SearcherKind kind_of();

}  // namespace manymatch
