// What every searcher is given, and what it gives back.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "keys/key_table.hpp"
#include "searchers/probe_choice.hpp"
#include "support/byte_set.hpp"
#include "support/stop.hpp"
#include "support/target.hpp"
#include "text/view.hpp"

namespace manymatch {

// A stretch of text. The searcher finds the keys that start in [begin, end) and end by `size`.
struct Block {
  const uint8_t* text;  // With a View's margins, if the searcher reads them.
  uint32_t size;
  uint32_t begin;
  uint32_t end;
  Target target;
  // If not null, a hit that directly follows one of these bytes is sure to be rejected, so a
  // searcher may spare itself the work of finding it.
  const ByteSet* never_after = nullptr;
  // If set, a searcher may leave out any hit but the first between two of these bytes.
  std::optional<uint8_t> one_hit_between{};

  bool may_start_at(uint32_t start) const {
    return start == 0 || !never_after->contains(text[start - 1]);
  }
};

// A key that occurs at `start`, counted from Block::text.
struct Hit {
  uint32_t start;
  uint32_t key;
};

// Takes hits as SearcherTraits::reporting says.
class HitSink {
 public:
  virtual void add(std::span<const Hit> hits) = 0;

 protected:
  ~HitSink() = default;
};

// The effort that a searcher may spend on a block before it gives up, in estimated nanoseconds
// (see cost_model.hpp). It is counted, never timed.
class WorkBudget {
 public:
  explicit WorkBudget(double allowed) : allowed_(allowed) {}

  // A flood can keep a searcher in one block for seconds, so this also calls throw_if_stopped().
  void spend(double work) {
    spent_ += work;
    if (spent_ < next_question_) return;
    next_question_ = spent_ + work_between_questions;
    throw_if_stopped();
  }

  // Notes that a searcher has been spared part of its fixed cost.
  void credit(double work) { spared_ += work; }

  bool is_exhausted() const { return spent_ > allowed_; }
  double spent() const { return spent_; }
  double spared() const { return spared_; }

 private:
  static constexpr double work_between_questions = 1e7;

  double allowed_;
  double spent_ = 0;
  double spared_ = 0;
  double next_question_ = work_between_questions;
};

struct BlockSearch {
  const KeyTable& keys;
  const Block& block;
  HitSink& sink;
  WorkBudget& budget;
  ProbeChoice& choice;
};

}  // namespace manymatch
