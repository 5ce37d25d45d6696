// Something that makes a layer's scans faster, and takes milliseconds at least to make. So it waits
// until scans have ten times that to spend, and later scans then reuse it.
//
// It is a cache: it never changes a result, and is not saved. It holds no lock, which a forked
// child could inherit.
#pragma once

#include <atomic>
#include <memory>

namespace manymatch {

template <class Made>
class Deferred {
 public:
  // Null until there is one.
  const Made* get() const { return state_->made.load(std::memory_order_acquire); }
  bool is_claimed() const { return state_->is_claimed.test(std::memory_order_relaxed); }

  // Hears of a scan that is about to start. Both are in the nanoseconds of cost_model.hpp.
  bool is_due(double scan_cost, double making_cost) const {
    constexpr double patience = 10;
    return (state_->scanning_cost += scan_cost) >= patience * making_cost;
  }

  // Only the first caller makes it. `make` returns a unique_ptr, which may be null.
  void make_once(const auto& make) const {
    if (state_->is_claimed.test_and_set()) return;
    try {
      state_->made = make().release();
    } catch (const std::bad_alloc&) {
      // The layer serves without it.
    } catch (...) {
      state_->is_claimed.clear();
      throw;
    }
  }

 private:
  struct State {
    ~State() { delete made; }

    std::atomic<double> scanning_cost = 0;
    std::atomic_flag is_claimed;
    std::atomic<const Made*> made = nullptr;
  };

  std::unique_ptr<State> state_ = std::make_unique<State>();
};

}  // namespace manymatch
