#include "output/write_queue.hpp"

#include <system_error>
#include <utility>

namespace manymatch::cli {
namespace {

// How far one file of mates may lag behind the other.
constexpr size_t most_queued_bytes = size_t{16} << 20;

}  // namespace

WriteQueue::WriteQueue(Steps steps) : steps_(std::move(steps)) {
  try {
    writer_ = std::jthread([this] { drain(); });
  } catch (const std::system_error&) {
    steps_.open();
  }
}

void WriteQueue::write(std::string_view bytes) {
  if (!writer_.joinable()) return steps_.write(bytes);
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return failure_ || waiting_.size() < most_queued_bytes; });
  if (failure_) std::rethrow_exception(failure_);
  waiting_ += bytes;
  changed_.notify_all();
}

void WriteQueue::end() {
  const std::lock_guard lock(mutex_);
  has_ended_ = true;
  changed_.notify_all();
}

void WriteQueue::join() {
  if (!writer_.joinable()) return steps_.close();
  writer_.join();
  if (failure_) std::rethrow_exception(failure_);
}

void WriteQueue::drain() try {
  steps_.open();
  for (std::string taken;; taken.clear()) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return has_ended_ || !waiting_.empty(); });
    if (waiting_.empty()) break;
    std::swap(taken, waiting_);
    changed_.notify_all();
    lock.unlock();
    steps_.write(taken);
  }
  steps_.close();
} catch (...) {
  const std::lock_guard lock(mutex_);
  failure_ = std::current_exception();
  changed_.notify_all();
}

}  // namespace manymatch::cli
