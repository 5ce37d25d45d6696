// The DFA that a flooded searcher falls back on is built inside a scan, which must stay stoppable,
// shareable and safe to fork.
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "index/compiled_set.hpp"
#include "support/comparison.hpp"
#include "support/stop.hpp"

namespace manymatch::test {
namespace {

class ThreadsFallback : public ::testing::Test {
 protected:
  static Patterns near_runs() {
    Patterns near;
    for (size_t left = 8; left < 48; ++left) {
      for (size_t right = 8; right < 48; ++right) {
        near.push_back(std::string(left, 'a') + 'b' + std::string(right, 'a'));
      }
    }
    return near;
  }

  const Layer& layer() const { return *index.compiled().only_layer(); }
  bool is_built() const { return layer().guard.has_built_fallback(); }

  // As a flooded scan does it.
  void ask_for_fallback(const std::function<bool()>& keep_going) const {
    const StopScope scope(keep_going);
    layer().guard.fallback(layer().keys);
  }

  void during_its_build(const std::function<void()>& act) const {
    bool has_acted = false;
    ask_for_fallback([&] {
      if (!std::exchange(has_acted, true)) act();
      return true;
    });
    EXPECT_TRUE(has_acted);
  }

  bool counts_rightly() const { return index.count(text, {.threads = 1}) == patterns.size(); }

  const Patterns patterns = near_runs();
  // Wu-Manber cannot shift over a run, and compares many patterns at each of its bytes.
  const Index index{patterns, {.engine = Engine::wu_manber}};
  const std::string text = std::string(20'000, 'a') + 'b' + std::string(20'000, 'a');
};

TEST_F(ThreadsFallback, ItsBuildCanBeStoppedOrThrowAndIsThenStartedAgain) {
  EXPECT_THROW(ask_for_fallback([] { return false; }), Stopped);
  EXPECT_THROW(ask_for_fallback([]() -> bool { throw std::bad_alloc(); }), std::bad_alloc);
  EXPECT_FALSE(is_built());
  EXPECT_TRUE(counts_rightly());
  EXPECT_TRUE(is_built());
}

TEST_F(ThreadsFallback, AWaitForItsBuildCanBeStopped) {
  during_its_build([&] { EXPECT_THROW(ask_for_fallback([] { return false; }), Stopped); });
  EXPECT_TRUE(counts_rightly());
}

TEST_F(ThreadsFallback, AChildThatIsForkedDuringItsBuildBuildsItsOwn) {
  during_its_build([&] {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);  // A child that waits for its parent's build would never end.
      _exit(!is_built() && counts_rightly() && is_built() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  });
  EXPECT_TRUE(counts_rightly());
}

TEST_F(ThreadsFallback, ManyCallersScanOneFreshIndex) {
  const MatchList expected = NaiveMatcher(patterns).find_all(text);
  std::vector<std::jthread> callers;
  for (unsigned threads = 1; threads <= 6; ++threads) {
    callers.emplace_back([&, threads] {
      EXPECT_EQ(index.find_all(text, {.threads = threads, .block_size = 4000}), expected);
    });
  }
  callers.clear();
  EXPECT_TRUE(is_built());
}

}  // namespace
}  // namespace manymatch::test
