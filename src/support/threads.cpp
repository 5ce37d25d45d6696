#include "support/threads.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "manymatch/error.hpp"
#include "manymatch/system.hpp"
#include "support/bytes.hpp"
#include "support/cpu_quota.hpp"
#include "support/platform.hpp"
#include "support/stop.hpp"

namespace manymatch {
namespace {

// Read once. A static's own guard would be a lock, which a forked child could inherit held.
unsigned most_cores_by_quota() noexcept {
  static std::atomic<unsigned> known = 0;
  try {
    if (known == 0) {
      const unsigned quota = cpu_quota();
      known = quota == 0 ? max_threads : quota;
    }
    return known;
  } catch (const std::bad_alloc&) {
    return 1;
  }
}

// Counts the members that have finished.
class Arrivals {
 public:
  void add() {
    const std::scoped_lock lock(mutex_);
    ++count_;
    changed_.notify_one();
  }

  void await(size_t count) {
    std::unique_lock lock(mutex_);
    wait_unless_stopped(changed_, lock, [&] { return count_ == count; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  size_t count_ = 0;
};

// Keeps this thread on one core while it lives. Members are spaced evenly over the allowed cores.
class Pin {
 public:
  Pin(const platform::Cores& allowed, unsigned member, unsigned team_size) : allowed_(allowed) {
    allowed.pin_to(member * allowed.count() / team_size);
  }
  Pin(const Pin&) = delete;
  ~Pin() { allowed_.unpin(); }

 private:
  const platform::Cores& allowed_;
};

}  // namespace

unsigned available_cores() noexcept {
  return std::clamp(platform::Cores().count(), 1U, most_cores_by_quota());
}

unsigned resolve_threads(unsigned requested) {
  if (requested > max_threads) {
    throw Error(ErrorCode::invalid_argument, std::to_string(requested) +
                                                 " threads are more than the limit of " +
                                                 std::to_string(max_threads));
  }
  return requested == 0 ? available_cores() : requested;
}

void run_team(Team team, FunctionRef<void(unsigned)> work, FunctionRef<void()> cancel) {
  if (team.size == 1) return work(0);
  std::optional<platform::Cores> allowed;
  if (team.pinned) allowed.emplace();
  std::atomic_flag failed;
  std::exception_ptr first_failure;
  const auto guarded = [&](const auto& action) {
    try {
      action();
    } catch (...) {
      if (!failed.test_and_set()) first_failure = std::current_exception();
      cancel();
    }
  };
  const auto run_member = [&](unsigned member) {
    std::optional<Pin> pin;
    if (allowed) pin.emplace(*allowed, member, team.size);
    guarded([&] { work(member); });
  };

  const std::function<bool()> none_has_failed = [&] { return !failed.test(); };
  Arrivals arrivals;
  const auto run_other = [&](unsigned member) {
    const StopScope scope(none_has_failed);
    run_member(member);
    arrivals.add();
  };

  std::vector<std::jthread> others;
  guarded([&] {
    try {
      for (unsigned member = 1; member < team.size; ++member) {
        others.emplace_back(run_other, member);
      }
    } catch (const std::system_error& refusal) {
      throw Error(ErrorCode::limit_exceeded,
                  "cannot start " + std::to_string(team.size) +
                      " threads (out of memory, or past the process limit): " + refusal.what());
    }
  });
  run_member(0);
  if (!failed.test()) guarded([&] { arrivals.await(others.size()); });
  others.clear();
  if (first_failure) std::rethrow_exception(first_failure);
}

void wait_unless_stopped(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                         FunctionRef<bool()> condition) {
  while (!changed.wait_for(lock, stop_latency, condition)) {
    lock.unlock();
    throw_if_stopped();
    lock.lock();
  }
}

void parallel_for(size_t count, size_t grain, unsigned threads,
                  FunctionRef<void(size_t, size_t)> body) {
  std::atomic<size_t> next = 0;
  const auto work = [&](unsigned) {
    for (size_t begin = 0; (begin = next.fetch_add(grain)) < count;) {
      throw_if_stopped();
      body(begin, std::min(begin + grain, count));
    }
  };
  const auto size = static_cast<unsigned>(std::clamp<size_t>(ceil_div(count, grain), 1, threads));
  run_team({.size = size}, work, [&] { next = count; });
}

}  // namespace manymatch
