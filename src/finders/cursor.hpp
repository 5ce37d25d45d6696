// A cursor is one thread's way through a finder's matches, a block at a time. It owns the memory
// that this takes, and whatever it learns of the text. The finder itself never changes.
#pragma once

#include <memory>

#include "finders/match_buffer.hpp"
#include "finders/yield.hpp"
#include "searchers/block.hpp"
#include "text/source.hpp"

namespace manymatch {

struct ScanSetup;

// A block of text, and what is asked of it.
struct TextBlock {
  const ScanSetup* setup;
  const Source* source;
  // Every cursor spends its work here, which is also what lets a caller stop it.
  WorkBudget* work;
  Yield yield;
  Range owned{};  // The block's matches are those that start here.
  View view{};    // All the text that decides them.
};

class Cursor {
 public:
  Cursor() = default;
  Cursor(const Cursor&) = delete;
  virtual ~Cursor() = default;

  // Starts on a block, whatever became of the last one. It keeps the reference.
  virtual void open(const TextBlock& block) = 0;
  // Appends matches in the order of their starts until `out` has `limit` or more, and returns
  // whether there may be others. Those of one start come together, and may be more than the yield
  // asks for: MergingCursor chooses among them.
  virtual bool next(size_t limit, MatchBuffer& out) = 0;
  // The memory that it holds, where that depends on the text.
  virtual size_t bytes() const = 0;
};

using CursorPointer = std::unique_ptr<Cursor>;

}  // namespace manymatch
