#include "support/threads.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "manymatch/error.hpp"
#include "manymatch/system.hpp"
#include "support/bytes.hpp"

namespace manymatch {
namespace {

cpu_set_t allowed_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return cores;
}

// Keeps this thread on one core while it lives. Members are spaced evenly over the allowed cores.
class Pin {
 public:
  Pin(const cpu_set_t& allowed, unsigned member, unsigned team_size) : allowed_(allowed) {
    unsigned to_skip = member * CPU_COUNT(&allowed) / team_size;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (!CPU_ISSET(core, &allowed) || to_skip-- != 0) continue;
      cpu_set_t only{};
      CPU_SET(core, &only);
      sched_setaffinity(0, sizeof only, &only);
      break;
    }
  }
  Pin(const Pin&) = delete;
  ~Pin() { sched_setaffinity(0, sizeof allowed_, &allowed_); }

 private:
  cpu_set_t allowed_;
};

}  // namespace

unsigned available_cores() noexcept {
  const cpu_set_t cores = allowed_cores();
  return std::max(1, CPU_COUNT(&cores));
}

unsigned resolve_threads(unsigned requested) {
  if (requested > max_threads) {
    throw Error(ErrorCode::invalid_argument, std::to_string(requested) +
                                                 " threads are more than the limit of " +
                                                 std::to_string(max_threads));
  }
  return requested == 0 ? available_cores() : requested;
}

void run_team(Team team, const std::function<void(unsigned)>& work,
              const std::function<void()>& cancel) {
  const cpu_set_t allowed = team.pinned ? allowed_cores() : cpu_set_t{};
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
    if (team.pinned) pin.emplace(allowed, member, team.size);
    guarded([&] { work(member); });
  };

  std::vector<std::jthread> others;
  guarded([&] {
    try {
      for (unsigned member = 1; member < team.size; ++member) {
        others.emplace_back(run_member, member);
      }
    } catch (const std::system_error& refusal) {
      throw Error(ErrorCode::limit_exceeded,
                  "cannot start " + std::to_string(team.size) +
                      " threads (out of memory, or past the process limit): " + refusal.what());
    }
  });
  run_member(0);
  others.clear();
  if (first_failure) std::rethrow_exception(first_failure);
}

void parallel_for(size_t count, size_t grain, unsigned threads,
                  const std::function<void(size_t, size_t)>& body) {
  std::atomic<size_t> next = 0;
  const auto work = [&](unsigned) {
    for (size_t begin = 0; (begin = next.fetch_add(grain)) < count;) {
      body(begin, std::min(begin + grain, count));
    }
  };
  const auto size = static_cast<unsigned>(std::clamp<size_t>(ceil_div(count, grain), 1, threads));
  run_team({.size = size}, work, [&] { next = count; });
}

}  // namespace manymatch
