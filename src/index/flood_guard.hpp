// Keeps a scan linear when text floods a searcher with candidates: a block that costs more than it
// would cost a DFA is handed to one, the fallback.
//
// Most sets never need that DFA, and a large one takes seconds to build. So it is built only once
// floods have wasted as much work as building it takes, which at worst doubles that cost.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <tuple>

#include "searchers/cost_model.hpp"
#include "searchers/searcher.hpp"

namespace manymatch {

// What one thread remembers from block to block. After a flood it goes straight to the DFA for a
// while, and for twice as long if the flood is then still there.
class FloodHistory {
 public:
  bool expects_flood() { return blocks_to_skip_ > 0 && blocks_to_skip_-- > 0; }
  void record(bool flooded) {
    blocks_to_skip_ = last_skip_ = flooded ? std::min(2 * last_skip_ + 1, longest_skip) : 0;
  }

 private:
  // A failed try about doubles one block's cost, so a lasting flood loses under 2% to them.
  static constexpr uint32_t longest_skip = 63;

  uint32_t blocks_to_skip_ = 0;
  uint32_t last_skip_ = 0;
};

class FloodGuard {
 public:
  FloodGuard() = default;
  FloodGuard(double work_per_byte, size_t dfa_memory_budget)
      : work_per_byte_(work_per_byte), dfa_memory_budget_(dfa_memory_budget) {}

  // What a block may cost without counting as flooded.
  double allowance(const Block& block) const {
    return work_per_block + work_per_byte_ * (block.end - block.begin);
  }

  // Runs search(budget), and returns the budget as that left it.
  template <class Search>
  WorkBudget try_search(const KeyTable& keys, const Block& block, const Search& search) const {
    const double allowed = allowance(block);
    WorkBudget budget(allowed + unspent_credit(keys));
    search(budget);
    if (budget.spent() > allowed) fallback_->wasted_work += budget.spent() - allowed;
    return budget;
  }

  double work_per_byte() const { return work_per_byte_; }
  // Builds it, or waits for the thread that does. Either can be stopped (see stop.hpp).
  const Searcher& fallback(const KeyTable& keys) const;
  bool has_built_fallback() const { return fallback_->searcher != nullptr; }

  static auto fields(auto& self) { return std::tie(self.work_per_byte_, self.dfa_memory_budget_); }

 private:
  // Enough for a few dozen matches, however short the block.
  static constexpr double work_per_block = 1000;

  // A cache: none of it changes a result. It holds no lock, which a forked child could inherit.
  struct Fallback {
    ~Fallback() { delete searcher; }

    std::atomic<double> wasted_work = 0;
    std::atomic<pid_t> building_process = 0;
    std::atomic<const Searcher*> searcher = nullptr;
  };

  // The work that may still be wasted before the DFA is worth building.
  double unspent_credit(const KeyTable& keys) const {
    const double build_work = cost::dfa_build_per_key_byte * static_cast<double>(keys.total_bytes);
    return std::max(0.0, build_work - fallback_->wasted_work.load(std::memory_order_relaxed));
  }

  double work_per_byte_ = 0;
  uint64_t dfa_memory_budget_ = 0;
  std::unique_ptr<Fallback> fallback_ = std::make_unique<Fallback>();
};

}  // namespace manymatch
