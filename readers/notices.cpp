#include "notices.hpp"

#include <utility>

#include "bytes.hpp"

namespace manymatch::readers {

void Notices::add(std::string_view cause, uint64_t count) {
  if (count == 0) return;
  const std::lock_guard lock(mutex_);
  counts_[std::string(cause)] += count;
}

std::vector<std::string> Notices::take() {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> lines;
  for (const auto& [cause, count] : std::exchange(counts_, {})) {
    std::string_view rest = cause;
    const std::string_view before = take_line(rest, '[');
    const std::string_view one = take_line(rest, '|');
    const std::string_view several = take_line(rest, ']');
    std::string& line = lines.emplace_back(std::to_string(count) + ' ');
    line.append(before).append(count == 1 ? one : several).append(rest);
  }
  return lines;
}

}  // namespace manymatch::readers
