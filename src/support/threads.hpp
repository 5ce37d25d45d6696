// Threads that live for one call. The library keeps no pool and no scheduler, so a process may
// fork between calls, and a scan may run inside any other framework's task.
#pragma once

#include <cstddef>
#include <functional>

namespace manymatch {

// The number of threads that an option's value stands for. Throws Error past max_threads.
unsigned resolve_threads(unsigned requested);

struct Team {
  unsigned size = 1;
  bool pinned = false;
};

// Runs work(0) on this thread and work(1), work(2), ... on others, and waits for all of them.
// On the first failure it calls `cancel`, which must make the others return, and then rethrows.
void run_team(Team team, const std::function<void(unsigned member)>& work,
              const std::function<void()>& cancel);

// Calls body(begin, end) on consecutive ranges of at most `grain` items that cover [0, count).
void parallel_for(size_t count, size_t grain, unsigned threads,
                  const std::function<void(size_t begin, size_t end)>& body);

}  // namespace manymatch
