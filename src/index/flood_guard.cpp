#include "index/flood_guard.hpp"

#include <unistd.h>

#include <thread>

#include "searchers/dfa/dfa.hpp"
#include "searchers/searcher_of.hpp"

namespace manymatch {

const Searcher& FloodGuard::fallback(const KeyTable& keys) const {
  // Short beside any build that is worth waiting for.
  constexpr std::chrono::microseconds pause{200};
  Fallback& shared = *fallback_;
  while (shared.searcher == nullptr) {
    // A claim by another process was inherited through a fork, without the thread that made it.
    if (shared.building_process.exchange(getpid()) == getpid()) {
      throw_if_stopped();
      std::this_thread::sleep_for(pause);
      continue;
    }
    try {
      if (shared.searcher != nullptr) break;
      shared.searcher = make_searcher(build_dfa(keys, 1, dfa_memory_budget_, 1)).release();
    } catch (...) {
      shared.building_process = 0;
      throw;
    }
  }
  return *shared.searcher;
}

}  // namespace manymatch
