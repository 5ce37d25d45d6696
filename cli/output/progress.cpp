#include "output/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <string>
#include <utility>

namespace manymatch::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto first_drawing = 1s;
constexpr auto between_drawings = 200ms;
// A run that has read less than this is waiting, as behind `tail -f`, and not working.
constexpr uint64_t least_bytes_shown = 16'000'000;
constexpr size_t bar_width = 30;

// 0 unless every operand is a regular file.
uint64_t total_size(const std::vector<std::string>& paths) {
  uint64_t total = 0;
  std::error_code failed;
  for (const std::string& path : paths) {
    total += std::filesystem::file_size(path, failed);
    if (failed) return 0;
  }
  return total;
}

void draw_bar(uint64_t done, uint64_t total, double seconds) {
  std::string bar;
  if (total > 0) {
    const uint64_t percent = std::min(done, total) * 100 / total;
    bar.assign(percent * bar_width / 100, '#').resize(bar_width, '.');
    bar = '[' + bar + "] " + std::to_string(percent) + "%  ";
  }
  const double megabytes = static_cast<double>(done) / 1e6;
  std::fprintf(stderr, "\r%s%.0f MB  %.0f MB/s\33[K", bar.c_str(), megabytes, megabytes / seconds);
}

void draw_moving_bar(std::chrono::duration<double> elapsed) {
  constexpr size_t mark_width = 3;
  constexpr size_t room = bar_width - mark_width;
  const size_t step = static_cast<size_t>(elapsed / between_drawings) % (2 * room);
  std::string bar(bar_width, '.');
  bar.replace(std::min(step, 2 * room - step), mark_width, mark_width, '#');
  std::fprintf(stderr, "\r[%s] preparing the patterns  %.0f s\33[K", bar.c_str(), elapsed.count());
}

bool is_list_typed(const Settings& settings) {
  return isatty(STDIN_FILENO) && std::ranges::any_of(settings.pattern_sources, [](auto& source) {
           return source.is_list && (source.text == "-" || source.text == "/dev/stdin");
         });
}

}  // namespace

Progress::Progress(const Settings& settings, Stage stage) : stage_(stage) {
  if (!settings.progress || settings.quiet || !isatty(STDERR_FILENO)) return;
  if (stage == Stage::preparing && is_list_typed(settings)) return;
  try {
    drawer_ =
        std::jthread([&](const std::stop_token& stop) { draw_until_stopped(settings, stop); });
  } catch (const std::system_error&) {
    // The search can do without a bar.
  }
}

Progress::~Progress() {
  drawer_ = {};
  hide();
}

std::unique_lock<std::mutex> Progress::hide() {
  std::unique_lock lock(mutex_);
  if (std::exchange(is_drawn_, false)) std::fputs("\r\33[K", stderr);
  return lock;
}

void Progress::draw_until_stopped(const Settings& settings, const std::stop_token& stop) {
  const auto start = std::chrono::steady_clock::now();
  std::optional<uint64_t> total;
  std::condition_variable_any never_notified;
  std::unique_lock lock(mutex_);
  for (std::chrono::milliseconds pause = first_drawing;
       !never_notified.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
       pause = between_drawings) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (stage_ == Stage::preparing) {
      draw_moving_bar(elapsed);
    } else {
      if (!total) total = total_size(settings.files);
      if (*total == 0 && bytes_read_ < least_bytes_shown) continue;
      draw_bar(bytes_read_, *total, elapsed.count());
    }
    is_drawn_ = true;
  }
}

}  // namespace manymatch::cli
