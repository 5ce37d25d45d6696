// Hands bytes to a thread that writes them. A program that reads two pipes of mates in step blocks
// on one until the other has caught up, so neither may wait for the other's writes.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace manymatch::cli {

// What the steps throw is thrown again by a later call.
class WriteQueue {
 public:
  struct Steps {
    std::function<void()> open;
    std::function<void(std::string_view)> write;
    std::function<void()> close;
  };

  explicit WriteQueue(Steps steps);
  ~WriteQueue() { end(); }

  void write(std::string_view bytes);
  // Nothing more will be written. It does not wait.
  void end();
  // Follows end(), and waits for the last step.
  void join();

 private:
  void drain();

  Steps steps_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string waiting_;
  bool has_ended_ = false;
  std::exception_ptr failure_;
  std::jthread writer_;  // If none can be started, the caller takes the steps.
};

}  // namespace manymatch::cli
