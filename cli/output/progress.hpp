// A progress bar on standard error, drawn only if that is a terminal and the run is long.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

#include "options/settings.hpp"

namespace manymatch::cli {

class Progress {
 public:
  // How far the preparing of patterns has come is not known, so its bar only moves to and fro.
  enum class Stage { preparing, searching };

  explicit Progress(const Settings& settings, Stage stage = Stage::searching);
  ~Progress();

  std::atomic<uint64_t>& bytes_read() { return bytes_read_; }

  // Erases the bar, and keeps it away while the lock is held.
  std::unique_lock<std::mutex> hide();

 private:
  void draw_until_stopped(const Settings& settings, const std::stop_token& stop);

  const Stage stage_;
  std::atomic<uint64_t> bytes_read_ = 0;
  std::mutex mutex_;
  bool is_drawn_ = false;
  std::jthread drawer_;
};

}  // namespace manymatch::cli
