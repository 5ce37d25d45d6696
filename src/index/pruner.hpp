// Under kind `first`, a key is never chosen if an earlier pattern is a prefix of it: it is
// *shadowed*. A sorted dictionary is nearly all such keys. Once scans repay it, this gives a layer
// a twin without them, which serves wherever a key's end needs no check.
#pragma once

#include "index/deferred.hpp"
#include "searchers/searcher.hpp"
#include "text/source.hpp"

namespace manymatch {

struct Layer;

class Pruner {
 public:
  Pruner();
  Pruner(Pruner&& other) noexcept;
  Pruner& operator=(Pruner&& other) noexcept;
  ~Pruner();

  // Null until there is one. Its patterns keep their numbers.
  const Layer* pruned() const { return pruned_.get(); }

  // Hears of a scan that it could serve, and prunes the layer if it is time.
  void before_scan(const Layer& layer, Range range, const CompileOptions& options,
                   Target target) const;

 private:
  Deferred<Layer> pruned_;
};

}  // namespace manymatch
