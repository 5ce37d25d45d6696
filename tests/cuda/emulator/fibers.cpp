// A fiber runs until it must meet others, at a barrier, a ballot or a shuffle. Blocks and fibers
// take their turns in a seeded random order, and shared memory starts out as garbage, so code that
// lacks a barrier gives wrong results here as it might on a GPU.
#include <sanitizer/asan_interface.h>

#include <algorithm>
#include <array>
#include <boost/context/fiber.hpp>
#include <cstdio>
#include <memory>
#include <numeric>
#include <random>
#include <vector>

#include "machine.hpp"
#include "support/generator.hpp"

namespace manymatch::cuda {
alignas(16) uint32_t block_memory[emulated::most_shared_bytes / 4];
}

inline namespace emulated {
namespace {

using boost::context::fiber;

constexpr unsigned lanes = 32;

// Each thread's stack is allocated once.
struct KeptStack {
  static constexpr size_t size = 64 << 10;
  unsigned thread;

  boost::context::stack_context allocate() const {
    static std::array<std::unique_ptr<char[]>, 1024> stacks;
    if (!stacks[thread]) stacks[thread] = std::make_unique_for_overwrite<char[]>(size);
    ASAN_UNPOISON_MEMORY_REGION(stacks[thread].get(), size);
    boost::context::stack_context stack;
    stack.size = size;
    stack.sp = stacks[thread].get() + size;
    return stack;
  }
  void deallocate(boost::context::stack_context&) const {}
};

struct Meeting {
  std::vector<unsigned> waiting;
  // A lane may bring its value to the next meeting before another has read this one's.
  std::array<std::array<uint64_t, lanes>, 2> values{};
  unsigned round = 0;
};

std::mt19937_64& chance() {
  static std::mt19937_64 generator(manymatch::test::test_seed());
  return generator;
}

class BlockRun {
 public:
  explicit BlockRun(const std::function<void()>& body)
      : fibers_(blockDim.x), ready_(blockDim.x), warps_(blockDim.x / lanes) {
    std::iota(ready_.begin(), ready_.end(), 0);
    for (const unsigned thread : ready_) {
      fibers_[thread] = fiber(std::allocator_arg, KeptStack{thread}, [&](fiber&& scheduler) {
        scheduler_ = std::move(scheduler);
        body();
        return std::move(scheduler_);
      });
    }
  }

  void run() {
    while (!ready_.empty()) {
      std::swap(ready_[chance()() % ready_.size()], ready_.back());
      const unsigned thread = threadIdx.x = ready_.back();
      ready_.pop_back();
      fibers_[thread] = std::move(fibers_[thread]).resume();
    }
    if (std::ranges::any_of(fibers_, [](const fiber& each) { return bool{each}; })) {
      report_fault("some threads wait for others that never come");
    }
  }

  void meet_block() { meet(barrier_, blockDim.x); }

  const uint64_t* meet_warp(uint64_t value) {
    Meeting& warp = warps_[threadIdx.x / lanes];
    auto& values = warp.values[warp.round % 2];
    values[threadIdx.x % lanes] = value;
    meet(warp, lanes);
    return values.data();
  }

 private:
  void meet(Meeting& meeting, unsigned members) {
    meeting.waiting.push_back(threadIdx.x);
    if (meeting.waiting.size() == members) {
      ready_.insert(ready_.end(), meeting.waiting.begin(), meeting.waiting.end());
      meeting.waiting.clear();
      ++meeting.round;
    }
    scheduler_ = std::move(scheduler_).resume();
  }

  std::vector<fiber> fibers_;
  std::vector<unsigned> ready_;
  std::vector<Meeting> warps_;
  Meeting barrier_;
  fiber scheduler_;
};

BlockRun* current_block = nullptr;

}  // namespace

void report_fault(const char* fault) {
  std::fprintf(stderr, "Emulated GPU: %s\n", fault);
  std::abort();
}

void __syncthreads() { current_block->meet_block(); }
const uint64_t* meet_warp(uint64_t value) { return current_block->meet_warp(value); }

void run_grid(const cudaLaunchConfig_t& config, const std::function<void()>& thread) {
  gridDim = config.gridDim;
  blockDim = config.blockDim;
  auto* const shared = reinterpret_cast<char*>(manymatch::cuda::block_memory);
  ASAN_POISON_MEMORY_REGION(shared, most_shared_bytes);
  ASAN_UNPOISON_MEMORY_REGION(shared, config.dynamicSmemBytes);

  std::vector<unsigned> blocks(gridDim.x);
  std::iota(blocks.begin(), blocks.end(), 0);
  std::ranges::shuffle(blocks, chance());
  for (const unsigned block : blocks) {
    blockIdx.x = block;
    std::fill_n(shared, config.dynamicSmemBytes, static_cast<char>(chance()()));
    BlockRun run(thread);
    current_block = &run;
    run.run();
    current_block = nullptr;
  }
}

}  // namespace emulated
